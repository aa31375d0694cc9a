package dev.gluejdbc.glue.hive;

import dev.gluejdbc.runtime.QueryContext;
import java.util.List;
import software.amazon.awssdk.services.glue.model.Partition;

/** A write to a table that exists. Its partitions are never dropped again: another writer may have put rows in them. */
record Insertion(HiveTable table, QueryContext context) implements Registration {

    @Override
    public List<Partition> prepare() {
        table.requireUnchanged(context);
        return table.keys().isEmpty()
                ? List.of()
                : context.await(table.entry()
                        .lake()
                        .metastore()
                        .partitions(table.name().schema(), table.name().name()));
    }

    /** Writing the files may have taken long enough for the table to be dropped and made again. */
    @Override
    public void commit() {
        table.requireUnchanged(context);
    }

    @Override
    public void undo() {}
}
