package dev.gluejdbc.binder;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.grammar.Position;
import dev.gluejdbc.grammar.QuerySyntax.NamedQuery;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.plan.SharedScan;
import dev.gluejdbc.plan.With;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One query of a WITH clause. It is bound at its first use, so an unused one asks nothing of any catalog. */
final class WithQuery {
    private final NamedQuery syntax;
    private final Environment environment;
    private final int id;
    private @Nullable Query definition;
    private boolean binding;

    /** The environment holds the queries before this one. */
    WithQuery(NamedQuery syntax, Environment environment) {
        this.syntax = syntax;
        this.environment = environment;
        this.id = environment.columns().createSharedId();
    }

    /** The queries that an environment can see, innermost first. */
    static Stream<WithQuery> visibleIn(Environment environment) {
        return Stream.iterate(environment.with(), Objects::nonNull, query -> query.environment.with());
    }

    String name() {
        return syntax.name().last();
    }

    /** A new read of its rows. */
    Query scan(Position position) {
        Query query = definition(position);
        List<Column> output =
                query.columns().stream().map(environment.columns()::copyOf).toList();
        return new Query(new SharedScan(id, output, query.columns()), output, query.names());
    }

    /** Puts the definition around a plan that may have read it. */
    Plan defineFor(Plan body) {
        return definition == null ? body : new With(id, definition.plan(), body);
    }

    private Query definition(Position use) {
        if (definition == null) {
            if (binding) {
                throw Errors.unsupported(
                        use, "WITH RECURSIVE is not supported: \"%s\" reads itself.".formatted(name()));
            }
            binding = true;
            Query query =
                    new QueryBinder(syntax.recursive() ? environment.seeing(this) : environment).bind(syntax.query());
            // Here alone, DuckDB ignores names beyond the last column.
            List<String> names =
                    syntax.columnNames().stream().limit(query.names().size()).toList();
            definition = new Query(query.plan(), query.columns(), Names.renamed(query.names(), names, use));
        }
        return definition;
    }
}
