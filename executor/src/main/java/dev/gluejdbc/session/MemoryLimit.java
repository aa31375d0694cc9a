package dev.gluejdbc.session;

import dev.gluejdbc.runtime.ByteSizes;
import dev.gluejdbc.runtime.Setting;
import java.util.Map;

/** The setting {@code memory_limit}, in DuckDB's notation. */
final class MemoryLimit {
    static final Setting<Long> SETTING = new Setting<>(
            "memory_limit",
            "The most memory for this connection's queries and tables: 512MB, 2GiB, or a share of the Java heap.",
            "50%",
            MemoryLimit::bytes);

    private MemoryLimit() {}

    private static long bytes(String text) {
        return ByteSizes.parse(text, Map.of("%", Runtime.getRuntime().maxMemory() / 100.0))
                .orElseThrow(() ->
                        Setting.invalid(SETTING.name(), text, "a size with its unit, such as 512MB, 2GiB or 25%"));
    }
}
