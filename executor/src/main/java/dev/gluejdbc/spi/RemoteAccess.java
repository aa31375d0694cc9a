package dev.gluejdbc.spi;

import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** Whether a {@link RemoteEngine} can read some rows in our place. */
public sealed interface RemoteAccess {

    /** Rows that the driver works out, such as a series or a listing. A query of these alone always runs here. */
    record Computed() implements RemoteAccess {}

    /**
     * Stored rows that the engine cannot reach, or would read differently.
     *
     * @param reason follows the table's name, as in "is in this connection's memory"
     */
    record Refused(String reason) implements RemoteAccess {}

    /**
     * A table that the engine reads as we do, under the same schema and name.
     *
     * @param snapshot the one to read, if not the current one
     * @param refusedFields by name, those that are an exception, each with a reason that follows that name
     * @param keysWithApostrophes the partition keys that were seen with one in a value
     */
    record Shared(
            QualifiedName name,
            Format format,
            OptionalLong snapshot,
            Map<String, String> refusedFields,
            Set<String> keysWithApostrophes)
            implements RemoteAccess {}

    /** Trino has a catalog for each. */
    enum Format {
        HIVE,
        ICEBERG,
        DELTA
    }
}
