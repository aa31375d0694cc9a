package dev.gluejdbc.runtime;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Which engine a query can be handed to, and when it is. */
public final class RemoteSettings {
    public static final Setting<Mode> EXECUTION = new Setting<>(
                    "execution",
                    "Where queries run: local, remote (on the engine at remote_url), or auto (there if they are large).",
                    "local",
                    RemoteSettings::mode)
            .offering("local", "remote", "auto");

    public static final Setting<Long> THRESHOLD = new Setting<>(
            "remote_threshold",
            "The size of its tables, after partition pruning, above which auto hands a query over: 500MB, 2TiB, or bytes.",
            "10GB",
            RemoteSettings::size);

    /** Confidential, since it may hold a password. */
    public static final Setting<String> URL = new Setting<>(
                    "remote_url",
                    "The JDBC URL of Trino or Athena. That driver must be on the class path.",
                    "",
                    RemoteSettings::url,
                    /* confidential= */ true)
            .asExternal();

    public static final Setting<String> CATALOG = Setting.text(
                    "remote_catalog",
                    "The remote engine's name for this Glue catalog. By default the one in Trino's URL or hive, and AwsDataCatalog on Athena.",
                    "")
            .asExternal();

    public static final Setting<String> ICEBERG_CATALOG = Setting.text(
                    "remote_iceberg_catalog",
                    "Trino's catalog for the Iceberg tables of this Glue catalog; empty if it has none.",
                    "iceberg")
            .asExternal();

    public static final Setting<String> DELTA_CATALOG = Setting.text(
                    "remote_delta_catalog",
                    "Trino's catalog for the Delta Lake tables of this Glue catalog; empty if it has none.",
                    "delta")
            .asExternal();

    public static final Setting<Boolean> TOLERANT = Setting.flag(
            "remote_tolerant",
            "Whether a query may go although the remote engine would read some files differently, such as CSV with line breaks in cells, or would give a function such as any_value its rows in another order.",
            false);

    public static final Setting<String> PROPERTIES = Setting.password(
                    "remote.*", "A property of the remote engine's driver, such as remote.user or remote.password.")
            .asExternal();

    public static final List<Setting<?>> ALL =
            List.of(EXECUTION, THRESHOLD, URL, CATALOG, ICEBERG_CATALOG, DELTA_CATALOG, TOLERANT, PROPERTIES);

    /** The values of {@code execution}. */
    public enum Mode {
        LOCAL,
        REMOTE,
        AUTO
    }

    private RemoteSettings() {}

    /** The reason to keep a query here, with the way out. Empty if the user has dismissed such doubts. */
    public static Optional<String> doubt(String reason, Settings settings) {
        return settings.get(TOLERANT)
                ? Optional.empty()
                : Optional.of("%s. If that does not matter, SET %s = true".formatted(reason, TOLERANT.name()));
    }

    private static Mode mode(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "local" -> Mode.LOCAL;
            case "remote" -> Mode.REMOTE;
            case "auto" -> Mode.AUTO;
            default -> throw Setting.invalid(EXECUTION.name(), text, "local, remote or auto");
        };
    }

    private static long size(String text) {
        return ByteSizes.parse(text, Map.of("", 1.0))
                // Other sizes take -1 and none for no limit, which here could mean always or never.
                .filter(bytes -> bytes < Long.MAX_VALUE)
                .orElseThrow(() -> Setting.invalid(THRESHOLD.name(), text, "a size such as 500MB or 10GB"));
    }

    private static String url(String text) {
        String url = text.strip();
        if (!url.isEmpty() && (!url.matches("(?s)jdbc:\\w+:.*") || url.regionMatches(true, 0, "jdbc:glue:", 0, 10))) {
            throw Setting.invalid(URL.name(), "***", "a URL that starts with jdbc:trino: or jdbc:athena:");
        }
        return url;
    }
}
