package dev.gluejdbc.glue.aws;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A place in which to look for credentials, with the names that DuckDB and Athena's drivers have for it. */
enum Provider {
    /** Where the AWS CLI looks, and only then the keys that are given. */
    DEFAULT_CHAIN("defaultchain default defaultawscredentialsproviderchain"),

    /** What applies when none is named: the keys that are given, else the profile, else where the AWS CLI looks. */
    USUAL("credentialchain static sts"),
    ENVIRONMENT("env environment environmentvariable systemproperty systemproperties"),
    WEB_IDENTITY("webidentity webidentitytoken webidentitytokenfile"),
    PROFILE("profile profilecredentials sso process"),

    /** DuckDB's word, as a PROVIDER for the keys that are given, and in a CHAIN for the profile. */
    CONFIG("config"),
    CONTAINER("container"),

    /** A container's role comes first, since its host's is not meant for it. */
    INSTANCE("instance instanceprofile");

    private final String names;

    Provider(String names) {
        this.names = names;
    }

    static List<Provider> parse(String text) {
        return Pattern.compile("[;,]")
                .splitAsStream(text)
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .map(Provider::named)
                .distinct()
                .toList();
    }

    /** Athena's older driver takes the name of a Java class. None is ever loaded. */
    private static Provider named(String name) {
        String key = name.replaceFirst(
                        "^(com\\.simba\\.athena\\.amazonaws|com\\.amazonaws|software\\.amazon\\.awssdk)\\.auth\\.(\\w+\\.)?",
                        "")
                .replace("_", "")
                .toLowerCase(Locale.ROOT)
                .replaceFirst("credentialsprovider$", "");
        return Arrays.stream(values())
                .filter(provider -> List.of(provider.names.split(" ")).contains(key))
                .findFirst()
                .orElseThrow(() -> new QueryException(
                        SqlState.NOT_SUPPORTED,
                        "The credentials provider %s is not supported. Give default_chain, env, profile, web_identity, container or instance. A profile with credential_process can sign in through any other program."
                                .formatted(QueryException.abridged(name))));
    }
}
