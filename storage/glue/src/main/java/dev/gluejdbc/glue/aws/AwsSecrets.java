package dev.gluejdbc.glue.aws;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.error.Suggestions;
import dev.gluejdbc.function.Casts;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Secret;
import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.spi.SecretType;
import java.net.URI;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import software.amazon.awssdk.regions.Region;

/** Secrets of TYPE S3 and TYPE AWS, with DuckDB's options. */
public final class AwsSecrets implements SecretType {
    static final String CONFIG = "config";
    static final String CHAIN = "credential_chain";

    private static final List<String> SCHEMES = List.of("s3://", "s3n://", "s3a://");
    private static final List<String> FLAGS = List.of("use_ssl", "requester_pays", "url_compatibility_mode");
    private static final List<String> CONFIDENTIAL = List.of("secret", "session_token", "external_id");
    private static final List<String> COMMON = Stream.concat(
                    FLAGS.stream(),
                    Stream.of(
                            "key_id",
                            "secret",
                            "session_token",
                            "region",
                            "endpoint",
                            "url_style",
                            "kms_key_id",
                            "refresh"))
            .toList();
    private static final List<String> SOURCES =
            List.of("env", "config", "sso", "process", "instance", "web_identity", "sts");
    private static final List<String> OF_CHAIN =
            List.of("chain", "profile", "assume_role_arn", "external_id", "validation");

    @Override
    public List<String> names() {
        return List.of("s3", "aws");
    }

    @Override
    public Secret create(String name, String type, Map<String, String> given, QueryContext context) {
        Map<String, String> options = new HashMap<>(given);
        String provider =
                Objects.requireNonNullElse(options.remove("provider"), CONFIG).toLowerCase(Locale.ROOT);
        if (!provider.equals(CONFIG) && !provider.equals(CHAIN)) {
            throw Setting.invalid("PROVIDER", provider, CONFIG + " or " + CHAIN);
        }
        List<String> scope =
                Optional.ofNullable(options.remove("scope")).map(Casts::texts).orElse(SCHEMES);
        checkNames(options.keySet(), provider);
        options.values().removeIf(String::isEmpty);
        Set<String> shown = new HashSet<>(options.keySet());
        CONFIDENTIAL.forEach(shown::remove);
        Secret secret = new Secret(name, type, provider, scope, Map.copyOf(options), shown);
        checkValues(secret, context);
        return secret;
    }

    /** The secret whose scope is the longest prefix of the location; of equals, the first by name. */
    public static Optional<Secret> serving(String location, QueryContext context) {
        ToIntFunction<Secret> match = secret -> secret.scope().stream()
                .map(prefix -> prefix.replaceFirst("^s3[an]://", "s3://"))
                .filter(location::startsWith)
                .mapToInt(String::length)
                .max()
                .orElse(-1);
        return all(context)
                .filter(secret -> match.applyAsInt(secret) >= 0)
                .min(Comparator.comparingInt(match).reversed());
    }

    /** The secret of a catalog that names none: the unnamed one, else one that serves all of S3, else the only one. */
    public static Optional<Secret> usual(QueryContext context) {
        List<Secret> all = all(context).toList();
        return all.stream()
                .filter(secret -> secret.name().startsWith("__default_"))
                .max(Comparator.comparing(Secret::name))
                .or(() -> serving("s3://", context))
                .or(() -> all.size() == 1 ? Optional.of(all.get(0)) : Optional.empty());
    }

    public static Optional<Region> region(Secret secret) {
        return secret.option("region").flatMap(Regions.SETTING.parser());
    }

    static Optional<URI> endpoint(Secret secret) {
        return S3Options.url("ENDPOINT", secret.option("endpoint").orElse(""), flag(secret, "use_ssl", true));
    }

    static Optional<Boolean> pathStyle(Secret secret) {
        return S3Options.pathStyle("URL_STYLE", secret.option("url_style").orElse(""));
    }

    static boolean flag(Secret secret, String option, boolean absent) {
        return secret.option(option)
                .map(Setting.flag(option.toUpperCase(Locale.ROOT), "", absent).parser())
                .orElse(absent);
    }

    private static Stream<Secret> all(QueryContext context) {
        return context.connection().secrets().all().stream()
                .filter(secret -> new AwsSecrets().names().contains(secret.type()));
    }

    private static void checkNames(Set<String> given, String provider) {
        for (String option : given) {
            if (OF_CHAIN.contains(option) && provider.equals(CONFIG)) {
                throw new QueryException(
                        SqlState.INVALID_ARGUMENT,
                        "The option %s needs PROVIDER %s.".formatted(option.toUpperCase(Locale.ROOT), CHAIN));
            }
            if (!COMMON.contains(option) && !OF_CHAIN.contains(option)) {
                List<String> known = Stream.of(COMMON, OF_CHAIN, List.of("provider", "scope"))
                        .flatMap(List::stream)
                        .sorted()
                        .toList();
                throw new QueryException(
                        SqlState.NOT_SUPPORTED,
                        "A secret has no option %s.%s It takes %s."
                                .formatted(option, Suggestions.didYouMean(option, known), String.join(", ", known)));
            }
        }
    }

    private static void checkValues(Secret secret, QueryContext context) {
        region(secret);
        endpoint(secret);
        pathStyle(secret);
        FLAGS.forEach(flag -> flag(secret, flag, false));
        if (secret.option("key_id").isPresent() != secret.option("secret").isPresent()) {
            throw new QueryException(SqlState.INVALID_ARGUMENT, "A secret needs both KEY_ID and SECRET, or neither.");
        }
        if (secret.options().values().stream().anyMatch(value -> value.chars().anyMatch(Character::isISOControl))) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT,
                    "An option of the secret holds a line break or another control character. Remove it.");
        }
        checkChain(secret);
        String validation = secret.option("validation").orElse("exists").toLowerCase(Locale.ROOT);
        if (!validation.equals("exists") && !validation.equals("none")) {
            throw Setting.invalid("VALIDATION", validation, "'exists' or 'none'");
        }
        if (validation.equals("exists") && secret.provider().equals(CHAIN)) {
            context.await(Credentials.find(Optional.of(secret), context).ready());
        }
    }

    private static void checkChain(Secret secret) {
        List<String> sources = secret.option("chain").stream()
                .flatMap(Pattern.compile(";")::splitAsStream)
                .map(source -> source.strip().toLowerCase(Locale.ROOT))
                .toList();
        if (!SOURCES.containsAll(sources)) {
            throw Setting.invalid("CHAIN", String.join(";", sources), "some of " + String.join(";", SOURCES));
        }
        if (sources.contains("sts") && secret.option("assume_role_arn").isEmpty()) {
            throw new QueryException(SqlState.INVALID_ARGUMENT, "CHAIN 'sts' needs ASSUME_ROLE_ARN.");
        }
    }
}
