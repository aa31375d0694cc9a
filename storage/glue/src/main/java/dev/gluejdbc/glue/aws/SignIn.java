package dev.gluejdbc.glue.aws;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.runtime.Secret;
import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.runtime.Settings;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.auth.credentials.SystemPropertyCredentialsProvider;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.profiles.ProfileProperty;
import software.amazon.awssdk.regions.Region;

/** What a secret or a connection's settings say about signing in. It chooses a source of keys, and asks no server. */
record SignIn(
        Optional<KeySource> keys,
        List<Provider> providers,
        Optional<String> profile,
        Optional<AssumedRole.Terms> role,
        Optional<Region> region,
        Settings settings) {

    static SignIn of(Settings settings) {
        Function<Setting<String>, Optional<String>> given = setting -> SignInSettings.given(setting, settings);
        Optional<String> id = given.apply(SignInSettings.ACCESS_KEY_ID);
        Optional<String> secret = given.apply(SignInSettings.SECRET_ACCESS_KEY);
        if (id.isPresent() != secret.isPresent()) {
            throw KeySource.refusal("The credentials need both access_key_id and secret_access_key, or neither.");
        }
        return new SignIn(
                id.map(key -> KeySource.Given.of(key, secret.orElseThrow(), given.apply(SignInSettings.SESSION_TOKEN))),
                settings.get(SignInSettings.PROVIDERS),
                given.apply(SignInSettings.PROFILE),
                given.apply(SignInSettings.ROLE_ARN)
                        .map(arn -> new AssumedRole.Terms(
                                arn,
                                given.apply(SignInSettings.ROLE_SESSION_NAME).orElse(AssumedRole.SESSION_NAME),
                                Optional.of(settings.get(SignInSettings.ROLE_SESSION_DURATION)),
                                given.apply(SignInSettings.EXTERNAL_ID),
                                given.apply(SignInSettings.MFA_SERIAL))),
                settings.get(Regions.SETTING),
                settings);
    }

    /** A secret says all about who signs. One of PROVIDER config that has no keys signs nothing. */
    static SignIn of(Secret secret, Settings settings) {
        Optional<KeySource> keys = secret.option("key_id")
                .map(id ->
                        KeySource.Given.of(id, secret.option("secret").orElseThrow(), secret.option("session_token")));
        if (keys.isEmpty() && secret.provider().equals(AwsSecrets.CONFIG)) {
            keys = Optional.of(
                    new KeySource.Given(AnonymousCredentialsProvider.create().resolveCredentials()));
        }
        return new SignIn(
                keys,
                keys.isPresent()
                        ? List.of()
                        : Provider.parse(secret.option("chain").orElse("")),
                secret.option("profile"),
                secret.option("assume_role_arn")
                        .map(arn -> new AssumedRole.Terms(
                                arn,
                                AssumedRole.SESSION_NAME,
                                Optional.empty(),
                                secret.option("external_id"),
                                Optional.empty())),
                AwsSecrets.region(secret).or(() -> settings.get(Regions.SETTING)),
                settings);
    }

    KeySource source(AwsConfig config) {
        KeySource own = ownSource(config);
        return role.map(terms -> assuming(own, terms, config)).orElse(own);
    }

    KeySource assuming(KeySource caller, AssumedRole.Terms terms, AwsConfig config) {
        return new AssumedRole(caller, terms, SignInSettings.given(SignInSettings.MFA_CODE, settings), sts(config));
    }

    Endpoint sts(AwsConfig config) {
        return endpoint(config).at(settings.get(SignInSettings.STS_ENDPOINT));
    }

    Endpoint endpoint(AwsConfig config) {
        return endpoint(region.or(() -> config.region(profile)).orElse(Region.US_EAST_1));
    }

    Endpoint endpoint(Region where) {
        return new Endpoint(where, Optional.empty(), Optional.empty(), Network.of(settings));
    }

    private KeySource ownSource(AwsConfig config) {
        List<Provider> named = providers.stream()
                .filter(provider -> provider != Provider.USUAL)
                .toList();
        if (named.isEmpty()) {
            return keys.or(() -> configured(config)).orElseGet(KeySource.Instance::new);
        }
        List<KeySource> sources =
                named.stream().map(provider -> required(provider, config)).toList();
        return sources.size() == 1 ? sources.get(0) : new KeySource.FirstOf(sources);
    }

    /** The first place that is set up decides. If it fails, no later one signs in as someone else. */
    private Optional<KeySource> configured(AwsConfig config) {
        Optional<KeySource> own = profile.isPresent()
                ? find(Provider.PROFILE, config)
                : find(Provider.ENVIRONMENT, config).or(() -> profileOrWebIdentity(config));
        return own.or(() -> find(Provider.CONTAINER, config));
    }

    /** The CLI puts the environment's web identity after a profile's role, and before all else in the profile. */
    private Optional<KeySource> profileOrWebIdentity(AwsConfig config) {
        boolean hasRole = config.property(profile, ProfileProperty.ROLE_ARN).isPresent();
        return hasRole
                ? find(Provider.PROFILE, config)
                : find(Provider.WEB_IDENTITY, config).or(() -> find(Provider.PROFILE, config));
    }

    KeySource required(Provider provider, AwsConfig config) {
        try {
            return find(provider, config)
                    .orElseGet(() -> new KeySource.Missing("No AWS credentials were found by the provider %s."
                            .formatted(provider.name().toLowerCase(Locale.ROOT))));
        } catch (QueryException broken) {
            return new KeySource.Missing(broken.getMessage());
        }
    }

    private Optional<KeySource> find(Provider provider, AwsConfig config) {
        return switch (provider) {
            case DEFAULT_CHAIN, USUAL ->
                configured(config)
                        .or(() -> Optional.of(
                                new KeySource.FirstOf(Stream.concat(Stream.of(new KeySource.Instance()), keys.stream())
                                        .toList())));
            case ENVIRONMENT ->
                keysIn(SystemPropertyCredentialsProvider.create())
                        .or(() -> keysIn(EnvironmentVariableCredentialsProvider.create()));
            case WEB_IDENTITY ->
                AwsConfig.variable(SdkSystemSetting.AWS_WEB_IDENTITY_TOKEN_FILE)
                        .flatMap(file -> AwsConfig.variable(SdkSystemSetting.AWS_ROLE_ARN)
                                .map(arn -> webIdentity(arn, file, config)));
            case PROFILE -> new Profiles(this, config).source(AwsConfig.namedProfile(profile));
            case CONFIG -> keys.or(() -> find(Provider.PROFILE, config));
            case CONTAINER ->
                AwsConfig.variable(SdkSystemSetting.AWS_CONTAINER_CREDENTIALS_RELATIVE_URI)
                        .or(() -> AwsConfig.variable(SdkSystemSetting.AWS_CONTAINER_CREDENTIALS_FULL_URI))
                        .map(KeySource.Container::new);
            case INSTANCE -> find(Provider.CONTAINER, config).or(() -> Optional.of(new KeySource.Instance()));
        };
    }

    private KeySource webIdentity(String arn, String tokenFile, AwsConfig config) {
        String name = AwsConfig.variable(SdkSystemSetting.AWS_ROLE_SESSION_NAME).orElse(AssumedRole.SESSION_NAME);
        return new WebIdentity(
                new AssumedRole.Terms(arn, name, Optional.empty(), Optional.empty(), Optional.empty()),
                tokenFile,
                sts(config));
    }

    private static Optional<KeySource> keysIn(AwsCredentialsProvider variables) {
        try {
            return Optional.of(new KeySource.Given(variables.resolveCredentials()));
        } catch (SdkClientException unset) {
            return Optional.empty();
        }
    }
}
