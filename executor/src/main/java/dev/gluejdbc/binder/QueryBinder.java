package dev.gluejdbc.binder;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.grammar.ExpressionSyntax;
import dev.gluejdbc.grammar.Position;
import dev.gluejdbc.grammar.QueryBody;
import dev.gluejdbc.grammar.QueryBody.Select;
import dev.gluejdbc.grammar.QueryBody.SetOperation;
import dev.gluejdbc.grammar.QueryBody.ValuesList;
import dev.gluejdbc.grammar.QuerySyntax;
import dev.gluejdbc.grammar.QuerySyntax.NamedQuery;
import dev.gluejdbc.grammar.QuerySyntax.OrderItem;
import dev.gluejdbc.plan.Limit;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.type.SimpleType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Binds a whole query. Its result has columns that the plan itself makes, and none twice. */
final class QueryBinder {
    private final Environment environment;

    QueryBinder(Environment environment) {
        this.environment = environment;
    }

    Query bind(QueryBody body) {
        return bind(body instanceof QuerySyntax query ? query : QuerySyntax.of(body));
    }

    Query bind(QuerySyntax syntax) {
        environment.context().cancellation().check();
        Environment inner = environment;
        Deque<WithQuery> withQueries = new ArrayDeque<>();
        Set<String> names = new HashSet<>();
        for (NamedQuery named : syntax.with()) {
            if (!names.add(Names.key(named.name().last()))) {
                throw Errors.at(
                        named.name().position(),
                        SqlState.DUPLICATE_OBJECT,
                        "WITH defines \"%s\" twice.".formatted(named.name()));
            }
            WithQuery query = new WithQuery(named, inner);
            withQueries.push(query);
            inner = inner.seeing(query);
        }
        Query query = new QueryBinder(inner).bindOrdered(syntax.body(), syntax.orderBy());
        Plan plan = query.plan();
        if (syntax.limit().isPresent() || syntax.offset().isPresent()) {
            plan = new Limit(
                    plan, rowCount(syntax.limit(), "LIMIT", Limit.ALL), rowCount(syntax.offset(), "OFFSET", 0));
        }
        for (WithQuery withQuery : withQueries) {
            plan = withQuery.defineFor(plan);
        }
        return new Query(plan, query.columns(), query.names());
    }

    private Query bindOrdered(QueryBody body, List<OrderItem> orderBy) {
        if (body instanceof Select select) {
            return new SelectBinder(environment, new TableBinder(environment).bind(select.from()))
                    .bind(select, orderBy);
        }
        if (body instanceof SetOperation operation) {
            return new SetOperationBinder(environment).bind(operation, orderBy);
        }
        Query rows = body instanceof ValuesList values ? new ValuesBinder(environment).bind(values) : bind(body);
        return OrderBinder.sortResult(environment, rows, List.of(rows.names()), orderBy);
    }

    private long rowCount(Optional<ExpressionSyntax> syntax, String clause, long otherwise) {
        if (syntax.isEmpty()) {
            return otherwise;
        }
        Position position = syntax.get().position();
        Expression cast = environment
                .typing()
                .cast(ExpressionBinder.constant(syntax.get(), environment, clause), SimpleType.BIGINT, position);
        Long count =
                (Long) Errors.locating(position, () -> Evaluator.constant(cast)).value();
        if (count != null && count < 0) {
            throw Errors.at(position, SqlState.INVALID_ARGUMENT, clause + " cannot be negative.");
        }
        return count == null ? otherwise : count;
    }
}
