package dev.gluejdbc.bench;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Where the tables lie, and how they are cut into files. */
public enum Layout {
    /** One file a table on disk, read through {@code read_parquet}. */
    LOCAL(Map.of()),
    /** The same files on S3, as Glue tables. */
    FLAT(Map.of()),
    /** As {@link #FLAT}, with the two large tables partitioned by day. */
    PART(Map.of("lineitem", "l_shipdate", "orders", "o_orderdate"));

    @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
    private final Map<String, String> partitionKeys;

    Layout(Map<String, String> partitionKeys) {
        this.partitionKeys = partitionKeys;
    }

    Optional<String> partitionKey(String table) {
        return Optional.ofNullable(partitionKeys.get(table));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
