package dev.gluejdbc.session;

import dev.gluejdbc.catalog.SchemaName;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.grammar.StatementSyntax.Drop;
import dev.gluejdbc.grammar.StatementSyntax.ObjectKind;
import dev.gluejdbc.spi.Catalog;
import dev.gluejdbc.spi.Relation;
import dev.gluejdbc.spi.View;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** DROP SCHEMA, DROP TABLE and DROP VIEW. */
record DropAction(Drop syntax, StatementScope scope) implements Action.Changing {
    @Override
    public String explain() {
        return "Drop " + word(syntax.kind()) + " " + syntax.name();
    }

    @Override
    public long apply() {
        Excuses.run(
                syntax.ifExists(),
                SqlState.UNDEFINED_CATALOG,
                syntax.kind() == ObjectKind.SCHEMA ? this::dropSchema : this::dropRelation);
        return 0;
    }

    private void dropSchema() {
        SchemaName name = scope.names().schemaName(syntax.name().parts());
        Catalog catalog = scope.session().beginChange(name.catalog());
        Excuses.run(
                syntax.ifExists(),
                SqlState.UNDEFINED_SCHEMA,
                () -> catalog.dropSchema(name.schema(), syntax.cascade(), scope.context()));
    }

    private void dropRelation() {
        List<String> name = syntax.name().parts();
        Optional<Relation> found = syntax.ifExists()
                ? scope.names().findRelation(name)
                : Optional.of(scope.names().relation(name));
        found.ifPresent(this::drop);
    }

    private void drop(Relation relation) {
        ObjectKind kind = relation instanceof View ? ObjectKind.VIEW : ObjectKind.TABLE;
        if (kind != syntax.kind()) {
            throw new QueryException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "%s is a %s. Use DROP %s.".formatted(relation.name(), word(kind), kind));
        }
        Catalog catalog = scope.session().beginChange(relation.name().catalog());
        Excuses.run(syntax.ifExists(), SqlState.UNDEFINED_TABLE, () -> catalog.drop(relation, scope.context()));
    }

    private static String word(ObjectKind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
