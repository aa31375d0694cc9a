package dev.gluejdbc.glue.store;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.function.Casts;
import dev.gluejdbc.runtime.ExternalAccess;
import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.runtime.Settings;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The locations that SQL may still name while external access is off. It judges by their text and touches nothing.
 *
 * @param allOfS3 whether the bare {@code s3://} is among the directories
 */
public record Fence(boolean allOfS3, List<Location> directories, List<Location> paths) {
    private static final String ALL_OF_S3 = "s3://";
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[]");

    private static final Setting<List<String>> DIRECTORIES = locations(
            "allowed_directories",
            "The folders and S3 prefixes that SQL may use without enable_external_access, as in [/data, s3://lake/a].");
    private static final Setting<List<String>> PATHS =
            locations("allowed_paths", "The single files that SQL may use without enable_external_access.");

    public static final List<Setting<?>> SETTINGS = List.of(DIRECTORIES, PATHS);

    /** Empty while external access is on. */
    static Optional<Fence> of(Settings settings) {
        if (settings.get(ExternalAccess.ENABLED)) {
            return Optional.empty();
        }
        List<String> directories = settings.get(DIRECTORIES);
        return Optional.of(new Fence(directories.contains(ALL_OF_S3), parse(directories), parse(settings.get(PATHS))));
    }

    boolean allows(Location location) {
        return (allOfS3 && !location.isLocal()) || paths.contains(location) || encloses(location);
    }

    /** Whether it is one of the directories, or lies in one. */
    boolean encloses(Location location) {
        return directories.stream().anyMatch(directory -> location.equals(directory) || location.staysBelow(directory));
    }

    static QueryException refusal(String location) {
        return ExternalAccess.refusal(
                "use " + Location.withoutSecrets(location),
                "Use a table of an attached catalog, or a location in allowed_directories or allowed_paths.");
    }

    private static List<Location> parse(List<String> texts) {
        return texts.stream()
                .filter(text -> !text.equals(ALL_OF_S3))
                .map(Location::parse)
                .toList();
    }

    /** The file functions would take an entry with a wildcard for a pattern, and so read what lies beside it. */
    private static Setting<List<String>> locations(String name, String description) {
        return new Setting<>(name, description, "[]", text -> {
                    List<String> texts = Casts.texts(text);
                    for (Location location : parse(texts)) {
                        if (WILDCARD.matcher(location.path()).find()) {
                            throw Setting.invalid(
                                    name, Location.withoutSecrets(location.toString()), "locations without *, ? or [");
                        }
                    }
                    return texts;
                })
                .asExternal();
    }
}
