package dev.gluejdbc.remote.sql;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.GroupLimit;
import dev.gluejdbc.plan.Limit;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.type.SimpleType;
import java.util.List;

/** Writes LIMIT and OFFSET, of all rows or within groups. */
record LimitWriter(Steps steps, Ties ties, ColumnFactory factory) {
    Select write(Select input, Plan node, long count, long offset) {
        if (count == Limit.ALL && offset == 0) {
            return input;
        }
        List<SortKey> order = ties.settle(node, List.of(), input.order());
        if (input.order().isEmpty() && !order.isEmpty()) {
            // To sort by every column would read the whole table for a few rows.
            throw Repeatability.refusal("a LIMIT without an ORDER BY");
        }
        boolean fitsTrinos = offset <= Integer.MAX_VALUE && (count == Limit.ALL || count <= Integer.MAX_VALUE - offset);
        if (!fitsTrinos) {
            return byNumbers(input, List.of(), order, count, offset);
        }
        Select select = steps.reading(input, List.of(), order);
        select.addOrderBy(order);
        if (offset > 0) {
            select.addClause("OFFSET " + offset);
        }
        if (count != Limit.ALL) {
            select.addClause("LIMIT " + count);
        }
        select.advance(Select.Phase.LIMITED);
        return select;
    }

    Select write(Select input, GroupLimit limit) {
        List<SortKey> order = ties.settle(limit, limit.groups(), input.order());
        return byNumbers(input, limit.groups(), order, limit.count(), limit.offset());
    }

    private Select byNumbers(Select input, List<Column> groups, List<SortKey> order, long count, long offset) {
        Select numbered = steps.reading(input, groups, order);
        Column place = factory.create("place", SimpleType.BIGINT);
        numbered.putWindowed(place, "row_number() OVER (" + numbered.window(groups, order, "") + ")");
        numbered.addStage();
        Select select = steps.close(numbered);
        if (offset > 0) {
            select.addWhere(List.of(select.sql(place) + " > " + offset));
        }
        if (count < Limit.ALL - offset) {
            select.addWhere(List.of(select.sql(place) + " <= " + (count + offset)));
        }
        return select;
    }
}
