package dev.gluejdbc.execution;

import dev.gluejdbc.execution.join.JoinShape;
import dev.gluejdbc.execution.sort.Cutoff;
import dev.gluejdbc.execution.sort.SplitOrder;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.Filter;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.plan.TopN;
import dev.gluejdbc.plan.UnionAll;
import dev.gluejdbc.runtime.Optimization;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.type.Form;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What the operators above a scan let it leave out. The planner notes each of them before it plans their input. */
final class ScanAdvice {
    private final QueryContext context;
    private final IdentityHashMap<TableScan, Bound> bounds = new IdentityHashMap<>();
    private final IdentityHashMap<TableScan, Set<Column>> extremesOnly = new IdentityHashMap<>();

    /**
     * A top-N whose first key is a scan's column.
     *
     * @param splitOrder present if the top-N's splits are this scan's and no others, so that the scan may choose it
     */
    record Bound(Cutoff cutoff, Column column, Optional<SplitOrder> splitOrder) {}

    ScanAdvice(QueryContext context) {
        this.context = context;
    }

    Optional<Bound> boundOf(TableScan scan) {
        return Optional.ofNullable(bounds.get(scan));
    }

    /** As {@link ScanRequest#extremesOnly}. */
    Set<Column> extremesOnly(TableScan scan) {
        return extremesOnly.getOrDefault(scan, Set.of());
    }

    Cutoff cutoffFor(TopN top, SplitOrder splitOrder) {
        SortKey first = top.keys().get(0);
        Cutoff cutoff = new Cutoff(first);
        if (!first.column().type().isNested() && Optimization.TOP_N_PUSHDOWN.isOn(context)) {
            handDown(top.input(), cutoff, first.column(), Optional.of(splitOrder));
        }
        return cutoff;
    }

    /** Only through operators that stream, since below any other the scan ends before the top-N has seen a row. */
    private void handDown(Plan plan, Cutoff cutoff, Column column, Optional<SplitOrder> splitOrder) {
        if (plan instanceof TableScan scan) {
            bounds.put(scan, new Bound(cutoff, column, splitOrder));
        } else if (plan instanceof Filter filter) {
            handDown(filter.input(), cutoff, column, splitOrder);
        } else if (plan instanceof Project project) {
            if (Plans.definitions(project).getOrDefault(column, column) instanceof Column source) {
                handDown(project.input(), cutoff, source, splitOrder);
            }
        } else if (plan instanceof UnionAll union) {
            int position = union.output().indexOf(column);
            union.branches()
                    .forEach(branch ->
                            handDown(branch.plan(), cutoff, branch.columns().get(position), Optional.empty()));
        } else if (plan instanceof Join join
                && join.probeInput().output().contains(column)
                && JoinShape.of(join, Optional.empty()).buildRows() == JoinShape.Leftover.NONE) {
            handDown(join.probeInput(), cutoff, column, Optional.empty());
        }
    }

    void note(Aggregate aggregate) {
        if (aggregate.input() instanceof TableScan scan
                && aggregate.measures().stream().allMatch(ScanAdvice::needsOnlyExtremes)
                && Optimization.EXTREMES_FROM_STATISTICS.isOn(context)) {
            extremesOnly.put(
                    scan,
                    aggregate.measures().stream()
                            .flatMap(measure -> measure.arguments().stream())
                            .filter(column -> column.type().form() == Form.LONG
                                    && !aggregate.groups().contains(column))
                            .collect(Collectors.toSet()));
        }
    }

    private static boolean needsOnlyExtremes(Aggregate.Measure measure) {
        return measure.filter().isEmpty()
                && switch (measure.function().name()) {
                    case "count_star" -> true;
                    case "min", "max" ->
                        measure.arguments().size() == 1
                                && measure.column()
                                        .type()
                                        .equals(measure.arguments().get(0).type());
                    default -> false;
                };
    }
}
