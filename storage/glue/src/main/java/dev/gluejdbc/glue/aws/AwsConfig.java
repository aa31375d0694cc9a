package dev.gluejdbc.glue.aws;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.SharedRuntime;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileLocation;
import software.amazon.awssdk.profiles.ProfileFileSystemSetting;
import software.amazon.awssdk.profiles.ProfileProperty;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsRegionProvider;
import software.amazon.awssdk.regions.providers.InstanceProfileRegionProvider;
import software.amazon.awssdk.utils.SystemSetting;

/** What the environment and the AWS CLI's two files say. The files are read each time, and parsed when they differ. */
final class AwsConfig implements AutoCloseable {
    private final AwsRegionProvider instanceRegion = new InstanceProfileRegionProvider();
    private List<String> texts = List.of("", "");
    private ProfileFile parsed = ProfileFile.aggregator().build();

    static AwsConfig of(SharedRuntime runtime) {
        return runtime.shared(AwsConfig.class, AwsConfig.class, AwsConfig::new);
    }

    /** A variable of the SDK, which a system property can override. */
    static Optional<String> variable(SystemSetting setting) {
        return setting.getNonDefaultStringValue().filter(text -> !text.isEmpty());
    }

    /** A variable that the CLI knows and the SDK does not. */
    static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).map(String::strip).filter(text -> !text.isEmpty());
    }

    /** The given profile, or the one that the environment names. */
    static Optional<String> namedProfile(Optional<String> given) {
        return given.or(() -> variable(ProfileFileSystemSetting.AWS_PROFILE)).or(() -> variable("AWS_DEFAULT_PROFILE"));
    }

    /** A property of the profile that is in force. */
    Optional<String> property(Optional<String> profile, String name) {
        return profiles()
                .profile(namedProfile(profile).orElse("default"))
                .flatMap(found -> found.property(name))
                .filter(text -> !text.isEmpty());
    }

    Optional<Region> region(Optional<String> profile) {
        return variable(SdkSystemSetting.AWS_REGION)
                .or(() -> variable("AWS_DEFAULT_REGION"))
                .or(() -> property(profile, ProfileProperty.REGION))
                .flatMap(Regions.SETTING.parser());
    }

    /** Waits for the instance metadata service, unless it has answered before. */
    Optional<Region> regionOfInstance() {
        try {
            return Optional.of(instanceRegion.getRegion());
        } catch (SdkException notAnInstance) {
            return Optional.empty();
        }
    }

    ProfileFile profiles() {
        Path credentials = ProfileFileLocation.credentialsFilePath();
        Path configuration = ProfileFileLocation.configurationFilePath();
        return profiles(credentials, configuration, List.of(read(credentials), read(configuration)));
    }

    private synchronized ProfileFile profiles(Path credentials, Path configuration, List<String> current) {
        if (!current.equals(texts)) {
            parsed = ProfileFile.aggregator()
                    .addFile(parse(credentials, current.get(0), ProfileFile.Type.CREDENTIALS))
                    .addFile(parse(configuration, current.get(1), ProfileFile.Type.CONFIGURATION))
                    .build();
            texts = current;
        }
        return parsed;
    }

    private static String read(Path file) {
        try {
            return Files.isRegularFile(file) && Files.isReadable(file)
                    ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                    : "";
        } catch (IOException failure) {
            throw new QueryException(SqlState.INVALID_CREDENTIALS, "Cannot read %s.".formatted(file), failure);
        }
    }

    /** The parser's messages give a line's number and not its text. */
    private static ProfileFile parse(Path file, String text, ProfileFile.Type type) {
        try {
            return ProfileFile.builder().content(text).type(type).build();
        } catch (IllegalArgumentException malformed) {
            throw KeySource.refusal("Cannot read the AWS profiles in %s: %s.".formatted(file, malformed.getMessage()));
        }
    }

    @Override
    public void close() {
        // No file is held open.
    }
}
