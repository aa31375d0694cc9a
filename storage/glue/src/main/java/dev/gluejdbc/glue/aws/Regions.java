package dev.gluejdbc.glue.aws;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.Setting;
import java.util.Optional;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;

/** Finds the region, as the AWS CLI does when none is given. */
public final class Regions {
    public static final Setting<Optional<Region>> SETTING = new Setting<>(
            "region", "The AWS region; by default that of the environment or the profile.", "", Regions::parse);

    private Regions() {}

    /** A catalog is in one region, so there is no guessing. */
    public static Region ofCatalog(Optional<Region> given) {
        return given.or(() -> ask(DefaultAwsRegionProviderChain.builder().build()))
                .orElseThrow(() -> new QueryException(
                        SqlState.CANNOT_CONNECT,
                        "No AWS region is set. Add one to the URL, as in jdbc:glue:123456789012?region=eu-central-1,"
                                + " or set AWS_REGION."));
    }

    /** Any region will do to start with, since S3 says where a bucket is. */
    public static Region ofFiles(Optional<Region> given) {
        return given.or(() -> ask(
                        new AwsRegionProviderChain(new SystemSettingsRegionProvider(), new AwsProfileRegionProvider())))
                .orElse(Region.US_EAST_1);
    }

    private static Optional<Region> ask(AwsRegionProvider provider) {
        try {
            return Optional.of(provider.getRegion());
        } catch (SdkException none) {
            return Optional.empty();
        }
    }

    /** The name becomes part of a host name. */
    private static Optional<Region> parse(String text) {
        if (!text.matches("[a-z0-9-]{0,63}")) {
            throw Setting.invalid("region", text, "a region such as eu-central-1");
        }
        return text.isEmpty() ? Optional.empty() : Optional.of(Region.of(text));
    }
}
