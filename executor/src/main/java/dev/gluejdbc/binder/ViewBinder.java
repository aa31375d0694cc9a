package dev.gluejdbc.binder;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.grammar.ExpressionSyntax.Star;
import dev.gluejdbc.grammar.Position;
import dev.gluejdbc.grammar.QueryBody;
import dev.gluejdbc.grammar.QueryBody.Select;
import dev.gluejdbc.grammar.QueryBody.SetOperation;
import dev.gluejdbc.grammar.QuerySyntax;
import dev.gluejdbc.grammar.SqlParser;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.View;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Binds one use of a view, from its stored text. */
final class ViewBinder {
    /** Above any real chain of views, and low enough to leave stack for their queries. */
    private static final int MAX_DEPTH = 100;

    /** The text is parsed at each use, even where little of it is bound. */
    private static final int CHARACTERS_PER_PART = 12;

    private final Environment environment;
    private final View view;

    ViewBinder(Environment environment, View view) {
        this.environment = environment;
        this.view = view;
    }

    Query bind(Position use) {
        if (environment.views().contains(view.name())) {
            throw Errors.at(use, SqlState.INVALID_DEFINITION, "View %s reads itself.".formatted(view.name()));
        }
        if (environment.views().size() == MAX_DEPTH) {
            throw Errors.at(use, SqlState.LIMIT_EXCEEDED, "Views are nested more than %d deep.".formatted(MAX_DEPTH));
        }
        environment.effort().spendQueries(Effort.COSTLY_QUERY, use);
        environment.effort().spend(view.sql().length() / CHARACTERS_PER_PART, use);
        QuerySyntax syntax;
        Query query;
        try {
            syntax = Errors.parsing(() -> SqlParser.parseQuery(view.sql()));
            query = new QueryBinder(environment.inside(view)).bind(syntax);
        } catch (QueryException failure) {
            throw new QueryException(
                    failure.state(), "In view %s: %s".formatted(view.name(), failure.getMessage()), failure);
        }
        return new Query(
                query.plan(), query.columns(), names(Names.renamed(query.names(), List.of(), use), syntax, use));
    }

    /**
     * The stored names replace the query's, as they may be a column list. But a star's table may have changed since, and
     * then a stored name must not land on another column.
     */
    private List<String> names(List<String> current, QuerySyntax syntax, Position use) {
        List<String> stored = view.fields().stream().map(Field::name).toList();
        List<String> storedKeys = stored.stream().map(Names::key).toList();
        List<String> currentKeys = current.stream().map(Names::key).toList();
        Set<String> shared = new HashSet<>(storedKeys);
        shared.retainAll(new HashSet<>(currentKeys));
        if (stored.size() == current.size()) {
            long inPlace = IntStream.range(0, stored.size())
                    .filter(index -> storedKeys.get(index).equals(currentKeys.get(index)))
                    .count();
            if (inPlace == shared.size() || !takesNamesFromStar(syntax)) {
                return stored;
            }
        } else if (shared.size() == Math.min(stored.size(), current.size())) {
            return current;
        }
        throw Errors.at(
                use,
                SqlState.INVALID_DEFINITION,
                "View %s has the columns %s, but its query now gives %s. Create it again, naming the columns in SELECT."
                        .formatted(view.name(), stored, current));
    }

    private static boolean takesNamesFromStar(QueryBody body) {
        if (body instanceof QuerySyntax query) {
            return takesNamesFromStar(query.body());
        }
        if (body instanceof SetOperation operation) {
            return takesNamesFromStar(operation.operands().get(0));
        }
        return body instanceof Select select
                && select.items().stream().anyMatch(item -> item.expression() instanceof Star);
    }
}
