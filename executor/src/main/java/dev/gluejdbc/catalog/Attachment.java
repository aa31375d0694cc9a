package dev.gluejdbc.catalog;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Catalog;
import dev.gluejdbc.spi.CatalogType;
import dev.gluejdbc.spi.Relation;
import java.util.List;
import java.util.Optional;

/**
 * A catalog as one connection has attached it.
 *
 * @param type the name of its {@link CatalogType}
 */
public record Attachment(String alias, String type, Optional<String> path, boolean readOnly, Catalog catalog) {
    /** What the schema holds; nothing if it does not exist. */
    public List<Relation> relations(String schema, QueryContext context) {
        try {
            return catalog.relations(schema, context);
        } catch (QueryException failure) {
            if (failure.state() == SqlState.UNDEFINED_SCHEMA) {
                return List.of();
            }
            throw failure;
        }
    }
}
