package dev.gluejdbc.glue.aws;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.io.Alarms;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Setting;
import java.time.Duration;
import java.util.Optional;
import software.amazon.awssdk.regions.Region;

/** Finds the region, as the AWS CLI does when none is given. */
public final class Regions {
    public static final Setting<Optional<Region>> SETTING = new Setting<>(
                    "region", "The AWS region; by default that of the environment or the profile.", "", Regions::parse)
            .alsoNamed("AwsRegion", "s3_region");

    /** An instance's metadata service answers in milliseconds. Elsewhere, the SDK would try it for many seconds. */
    private static final Duration INSTANCE_PATIENCE = Duration.ofMillis(1500);

    private Regions() {}

    /** A catalog is in one region, so there is no guessing. */
    public static Region ofCatalog(Optional<Region> given, QueryContext context) {
        return given.or(() -> configured(context)).or(() -> ofInstance(context)).orElseThrow(Regions::missing);
    }

    /** Any region will do to start with, since S3 says where a bucket is. */
    public static Region ofFiles(Optional<Region> given, QueryContext context) {
        return given.or(() -> configured(context)).orElse(Region.US_EAST_1);
    }

    private static Optional<Region> configured(QueryContext context) {
        return context.setting(SETTING)
                .or(() -> AwsConfig.of(context.runtime())
                        .region(SignInSettings.given(SignInSettings.PROFILE, context.settings())));
    }

    private static Optional<Region> ofInstance(QueryContext context) {
        // A profile that is misspelt explains the missing region better.
        AwsConfig config = AwsConfig.of(context.runtime());
        SignInSettings.given(SignInSettings.PROFILE, context.settings())
                .ifPresent(name -> Profiles.named(name, config.profiles()));
        Sessions sessions = Sessions.of(context.runtime());
        return context.await(Alarms.of(context.runtime())
                .within(INSTANCE_PATIENCE, sessions.inBackground(config::regionOfInstance), Regions::missing));
    }

    private static QueryException missing() {
        return new QueryException(
                SqlState.CANNOT_CONNECT,
                "No AWS region is set. Add one to the URL, as in jdbc:glue:123456789012?region=eu-central-1,"
                        + " or set AWS_REGION.");
    }

    /** The name becomes part of a host name. */
    static boolean isName(String text) {
        return text.matches("[a-z0-9-]{1,63}");
    }

    private static Optional<Region> parse(String text) {
        if (!text.isEmpty() && !isName(text)) {
            throw Setting.invalid("region", text, "a region such as eu-central-1");
        }
        return text.isEmpty() ? Optional.empty() : Optional.of(Region.of(text));
    }
}
