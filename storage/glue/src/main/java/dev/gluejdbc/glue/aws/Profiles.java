package dev.gluejdbc.glue.aws;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.Suggestions;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileLocation;
import software.amazon.awssdk.profiles.ProfileProperty;
import software.amazon.awssdk.regions.Region;

/**
 * Reads a profile as the AWS CLI does. The SDK has a reader too, but it ignores {@code mfa_serial} and {@code
 * duration_seconds}, and builds clients that know neither our proxy nor our certificate authorities.
 */
final class Profiles {
    private final SignIn signIn;
    private final AwsConfig config;
    private final ProfileFile files;

    /** The profiles whose roles lead to the one that is being read. */
    private final Set<String> chain = new LinkedHashSet<>();

    Profiles(SignIn signIn, AwsConfig config) {
        this.signIn = signIn;
        this.config = config;
        this.files = config.profiles();
    }

    /** Empty if the profile holds only settings. One that was asked for by name must exist. */
    Optional<KeySource> source(Optional<String> name) {
        return name.map(given -> named(given, files))
                .or(() -> files.profile("default"))
                .flatMap(this::sourceOf);
    }

    static Profile named(String name, ProfileFile files) {
        return files.profile(name)
                .orElseThrow(() -> KeySource.refusal("There is no AWS profile \"%s\" in %s or %s.%s"
                        .formatted(
                                name,
                                ProfileFileLocation.configurationFilePath(),
                                ProfileFileLocation.credentialsFilePath(),
                                Suggestions.didYouMean(name, files.profiles().keySet()))));
    }

    private Optional<KeySource> sourceOf(Profile profile) {
        return value(profile, ProfileProperty.ROLE_ARN)
                .map(arn -> role(profile, arn))
                .or(() -> value(profile, ProfileProperty.SSO_ACCOUNT_ID).map(account -> singleSignOn(profile, account)))
                .or(() -> keys(profile))
                .or(() -> value(profile, ProfileProperty.LOGIN_SESSION)
                        .map(session -> new ConsoleLogin(profile.name(), session, signIn.endpoint(config))))
                .or(() -> value(profile, ProfileProperty.CREDENTIAL_PROCESS)
                        .map(command -> new CredentialProcess(profile.name(), command)));
    }

    private static Optional<KeySource> keys(Profile profile) {
        return value(profile, ProfileProperty.AWS_ACCESS_KEY_ID)
                .map(id -> KeySource.Given.of(
                        id,
                        required(profile, ProfileProperty.AWS_SECRET_ACCESS_KEY),
                        value(profile, ProfileProperty.AWS_SESSION_TOKEN)
                                .or(() -> value(profile, "aws_security_token"))));
    }

    private KeySource role(Profile profile, String arn) {
        AssumedRole.Terms terms = new AssumedRole.Terms(
                arn,
                value(profile, ProfileProperty.ROLE_SESSION_NAME).orElse(AssumedRole.SESSION_NAME),
                value(profile, ProfileProperty.DURATION_SECONDS).map(text -> seconds(profile, text)),
                value(profile, ProfileProperty.EXTERNAL_ID),
                value(profile, ProfileProperty.MFA_SERIAL));
        return value(profile, ProfileProperty.WEB_IDENTITY_TOKEN_FILE)
                .<KeySource>map(file -> new WebIdentity(terms, file, signIn.sts(config)))
                .orElseGet(() -> signIn.assuming(caller(profile), terms, config));
    }

    private KeySource caller(Profile profile) {
        Optional<String> parent = value(profile, ProfileProperty.SOURCE_PROFILE);
        Optional<String> place = value(profile, ProfileProperty.CREDENTIAL_SOURCE);
        if (parent.isPresent() == place.isPresent()) {
            throw faulty(profile, "has role_arn, and so needs either source_profile or credential_source");
        }
        if (place.isPresent()) {
            return switch (place.get().toLowerCase(Locale.ROOT)) {
                case "environment" -> signIn.required(Provider.ENVIRONMENT, config);
                case "ecscontainer" -> signIn.required(Provider.CONTAINER, config);
                case "ec2instancemetadata" -> new KeySource.Instance();
                default ->
                    throw faulty(
                            profile, "needs a credential_source of Environment, EcsContainer or Ec2InstanceMetadata");
            };
        }
        if (!chain.add(profile.name())) {
            throw faulty(profile, "is its own source_profile, by way of " + String.join(", ", chain));
        }
        // A source's own keys come before its role, which lets a profile be its own source.
        Profile source = named(parent.get(), files);
        return keys(source)
                .or(() -> sourceOf(source))
                .orElseThrow(() -> faulty(source, "is a source_profile, and has no credentials"));
    }

    private KeySource singleSignOn(Profile profile, String account) {
        Optional<String> session = value(profile, "sso_session");
        Profile portal = session.map(name -> files.getSection("sso-session", name)
                        .orElseThrow(() ->
                                faulty(profile, "names the sso-session %s, which does not exist".formatted(name))))
                .orElse(profile);
        Region region = Regions.SETTING
                .parser()
                .apply(required(portal, ProfileProperty.SSO_REGION))
                .orElseThrow();
        return new SingleSignOn(
                profile.name(),
                session.orElseGet(() -> required(profile, ProfileProperty.SSO_START_URL)),
                account,
                required(profile, ProfileProperty.SSO_ROLE_NAME),
                signIn.endpoint(region));
    }

    private static int seconds(Profile profile, String text) {
        if (!text.matches("[0-9]{1,9}")) {
            throw faulty(profile, "needs a whole number for duration_seconds");
        }
        return Integer.parseInt(text);
    }

    private static Optional<String> value(Profile profile, String name) {
        return profile.property(name).filter(text -> !text.isEmpty());
    }

    private static String required(Profile profile, String name) {
        return value(profile, name).orElseThrow(() -> faulty(profile, "lacks " + name));
    }

    private static QueryException faulty(Profile profile, String fault) {
        return KeySource.refusal("The AWS profile \"%s\" %s.".formatted(profile.name(), fault));
    }
}
