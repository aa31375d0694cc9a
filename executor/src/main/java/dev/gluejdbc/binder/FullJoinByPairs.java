package dev.gluejdbc.binder;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Filter;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.SharedScan;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.plan.With;
import dev.gluejdbc.type.SimpleType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Plans a FULL JOIN whose condition has a subquery that reads both sides. No side can compute that, so an inner join
 * finds the numbers of the rows that match, and outer joins on those numbers add the rest.
 */
final class FullJoinByPairs {
    private record Side(int id, Plan rows, Column number) {}

    private final ColumnFactory factory;
    private final Side left;
    private final Side right;

    FullJoinByPairs(ColumnFactory factory, Plan left, Plan right) {
        this.factory = factory;
        this.left = numbered(left, factory);
        this.right = numbered(right, factory);
    }

    BoundTable on(Expression condition, DeferredColumns deferred, FromColumns columns) {
        Map<Column, Column> tested = new HashMap<>();
        Plan product = new Join(Join.Kind.INNER, scan(left, tested), scan(right, tested), Literal.TRUE);
        Expression test = condition.substitute(tested);
        Plan pairs = new Filter(deferred.attach(product, List.of(test), value -> value.substitute(tested)), test);

        Map<Column, Column> kept = new HashMap<>();
        Plan leftRows = scan(left, kept);
        Plan rightRows = scan(right, kept);
        Plan withPartners = new Join(Join.Kind.LEFT, leftRows, pairs, sameRow(left, kept, tested));
        Plan all = new Join(Join.Kind.FULL, withPartners, rightRows, sameRow(right, tested, kept));
        return new BoundTable(
                new With(left.id, left.rows, new With(right.id, right.rows, all)),
                columns.movedTo(column -> Objects.requireNonNull(kept.get(column))));
    }

    private static Side numbered(Plan rows, ColumnFactory factory) {
        Column number = factory.create("row_number", SimpleType.BIGINT);
        return new Side(factory.createSharedId(), Window.numbering(rows, List.of(), number), number);
    }

    /** @param copies receives the scan's column for each of the side's */
    private Plan scan(Side side, Map<Column, Column> copies) {
        List<Column> sources = side.rows.output();
        List<Column> output = sources.stream().map(factory::copyOf).toList();
        copies.putAll(Plans.zip(sources, output));
        return new SharedScan(side.id, output, sources);
    }

    private static Expression sameRow(Side side, Map<Column, Column> one, Map<Column, Column> other) {
        return new Comparison(Comparison.Operator.EQUAL, side.number.substitute(one), side.number.substitute(other));
    }
}
