package dev.gluejdbc.session;

import dev.gluejdbc.catalog.Catalogs;
import dev.gluejdbc.catalog.SchemaName;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.grammar.StatementSyntax.CreateSchema;
import dev.gluejdbc.grammar.StatementSyntax.OnConflict;
import dev.gluejdbc.spi.Catalog;
import java.util.Map;

/** CREATE SCHEMA. */
record CreateSchemaAction(SchemaName name, Map<String, String> options, OnConflict onConflict, StatementScope scope)
        implements Action.Changing {
    static CreateSchemaAction bind(CreateSchema syntax, StatementScope scope) {
        SchemaName name = scope.names().schemaName(syntax.name().parts());
        if (name.catalog().equals(Catalogs.TEMP)) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED, "Catalog temp has no schema but main. Use catalog memory.");
        }
        return new CreateSchemaAction(name, scope.optionTexts(syntax.options()), syntax.onConflict(), scope);
    }

    @Override
    public String explain() {
        return "Create schema " + name;
    }

    @Override
    public long apply() {
        Catalog catalog = scope.session().beginChange(name.catalog());
        Excuses.run(
                onConflict == OnConflict.IGNORE,
                SqlState.DUPLICATE_SCHEMA,
                () -> catalog.createSchema(name.schema(), options, scope.context()));
        return 0;
    }
}
