package dev.gluejdbc.glue.hive;

import java.util.List;
import software.amazon.awssdk.services.glue.model.Partition;

/** What a write does in the metastore, which is where creating a table and inserting into one differ. */
interface Registration {

    /** Once the query has succeeded and before any file shows: the partitions that there are now. */
    List<Partition> prepare();

    /** Once the files are in place, and before new partitions are registered. */
    void commit();

    /** After a failure. It waits even though the statement is cancelled. */
    void undo();

    default List<String> warnings() {
        return List.of();
    }
}
