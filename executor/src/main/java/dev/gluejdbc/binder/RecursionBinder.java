package dev.gluejdbc.binder;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.grammar.ExpressionSyntax;
import dev.gluejdbc.grammar.ExpressionSyntax.ColumnName;
import dev.gluejdbc.grammar.Name;
import dev.gluejdbc.grammar.Position;
import dev.gluejdbc.grammar.QueryBody;
import dev.gluejdbc.grammar.QueryBody.SetOperation;
import dev.gluejdbc.grammar.QueryBody.SetOperator;
import dev.gluejdbc.grammar.QuerySyntax;
import dev.gluejdbc.grammar.QuerySyntax.NamedQuery;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.plan.Recursion;
import dev.gluejdbc.plan.UnionAll;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Binds one query of WITH RECURSIVE. If it is a UNION, the last operand may read it, and the others start it. */
final class RecursionBinder {
    private final NamedQuery syntax;
    private final Environment environment;
    private final int latestId;
    private final int recurringId;

    /** The recursion's columns, once its seed has shown their types. */
    private @Nullable Query shape;

    private boolean readsItself;

    RecursionBinder(NamedQuery syntax, Environment environment) {
        this.syntax = syntax;
        this.environment = environment;
        latestId = environment.columns().createSharedId();
        recurringId = environment.columns().createSharedId();
    }

    Query bind() {
        QuerySyntax query = syntax.query();
        if (!(query.body() instanceof SetOperation union) || union.operator() != SetOperator.UNION || union.byName()) {
            return WithQuery.renamed(new QueryBinder(environment).bind(query), syntax);
        }
        return WithQuery.renamed(
                new QueryBinder(environment).bind(query, inner -> bindUnion(inner, union, query)), syntax);
    }

    boolean isStarting() {
        return shape == null;
    }

    Query scan(boolean recurring) {
        readsItself = true;
        return WithQuery.scan(recurring ? recurringId : latestId, Objects.requireNonNull(shape), environment.columns());
    }

    private Query bindUnion(Environment inner, SetOperation union, QuerySyntax whole) {
        Position position = union.position();
        List<QueryBody> operands = union.operands();
        int last = operands.size() - 1;
        Query seed = new QueryBinder(inner)
                .bind(
                        last == 1
                                ? operands.get(0)
                                : new SetOperation(
                                        SetOperator.UNION, union.all(), false, operands.subList(0, last), position));
        List<Column> output =
                seed.columns().stream().map(inner.columns()::copyOf).toList();
        Query own = WithQuery.renamed(new Query(seed.plan(), output, seed.names()), syntax);
        shape = own;
        Query step = new QueryBinder(inner).bind(operands.get(last));
        SetOperationBinder sets = new SetOperationBinder(inner);
        if (!readsItself && syntax.key().isEmpty()) {
            return sets.combine(union, List.of(seed, step), whole.orderBy());
        }
        if (!whole.orderBy().isEmpty()
                || whole.limit().isPresent()
                || whole.offset().isPresent()) {
            throw Errors.at(
                    position,
                    SqlState.SYNTAX_ERROR,
                    "A recursive query cannot end with ORDER BY, LIMIT or OFFSET. Put them where it is read.");
        }
        UnionAll.Branch converted = sets.convert(
                step.plan(), SetOperationBinder.byPosition(step, seed.names(), union), seed.types(), position);
        List<Column> key = syntax.key().stream()
                .map(name -> keyColumn(name.expression(), own))
                .distinct()
                .toList();
        return new Query(
                new Recursion(
                        latestId,
                        recurringId,
                        output,
                        new UnionAll.Branch(seed.plan(), seed.columns()),
                        converted,
                        !union.all(),
                        key),
                output,
                seed.names());
    }

    private Column keyColumn(ExpressionSyntax key, Query own) {
        if (!(key instanceof ColumnName column)) {
            throw Errors.unsupported(key.position(), "USING KEY takes only the names of columns.");
        }
        Block block = new Block(BoundTable.of(List.of(), own).columns());
        Name name = column.name();
        return block.from()
                .find(name)
                .orElseThrow(() -> new Scope(environment, block, Clause.FROM).unknown(name))
                .column();
    }
}
