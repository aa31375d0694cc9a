package dev.gluejdbc.spi;

import dev.gluejdbc.runtime.QueryContext;
import java.util.List;
import java.util.Optional;

/** A table as one statement sees it. An instance may therefore remember what it has fetched. */
public non-sealed interface Table extends Relation, Scannable {
    @Override
    default String description() {
        return name().toString();
    }

    /** Starts to append rows that have all the table's columns that are not hidden, in order and of exactly their types. */
    TableWriter insert(QueryContext context);

    /** The names of the columns by which it is partitioned. */
    default List<String> partitionKeys() {
        return List.of();
    }

    /** What CREATE TABLE would need to make it again; empty if it cannot. */
    default Optional<TableDefinition> definition() {
        return Optional.empty();
    }

    /** What the user should know once this change has been made to it. */
    default List<String> warningsAbout(TableChange change) {
        return List.of();
    }
}
