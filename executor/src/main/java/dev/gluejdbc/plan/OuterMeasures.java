package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Coalesce;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Literal;
import java.util.ArrayList;
import java.util.List;

/**
 * The measures of an aggregation that an outer join completes with the groups that had no rows. The join gives NULL for
 * those, and yet their count is 0.
 *
 * @param below what to compute below the join
 * @param above gives the original measures' columns above it
 */
public record OuterMeasures(List<Aggregate.Measure> below, List<Project.Assignment> above) {
    public static OuterMeasures of(List<Aggregate.Measure> measures, ColumnFactory factory) {
        List<Aggregate.Measure> below = new ArrayList<>();
        List<Project.Assignment> above = new ArrayList<>();
        for (Aggregate.Measure measure : measures) {
            Column found = factory.copyOf(measure.column());
            Literal empty = new Literal(found.type(), measure.function().emptyResult());
            below.add(measure.into(found));
            above.add(new Project.Assignment(
                    measure.column(), empty.isNull() ? found : new Coalesce(List.of(found, empty))));
        }
        return new OuterMeasures(List.copyOf(below), List.copyOf(above));
    }
}
