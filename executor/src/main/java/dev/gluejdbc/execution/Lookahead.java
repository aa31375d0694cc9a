package dev.gluejdbc.execution;

import dev.gluejdbc.execution.join.JoinKey;
import dev.gluejdbc.execution.join.JoinShape;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Limit;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Recursion;
import dev.gluejdbc.plan.SharedScan;
import dev.gluejdbc.plan.Sort;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.plan.TopN;
import dev.gluejdbc.plan.UnionAll;
import dev.gluejdbc.plan.With;
import dev.gluejdbc.runtime.Optimization;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Scan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells a query's scans when their turn is near. Its pipelines run one after the other, so each would otherwise begin with
 * round trips of its own. This follows the order in which nodes run and pass hints on; where it errs, only time is lost.
 */
final class Lookahead {
    private static final int SCANS_AHEAD = 8;

    private final List<Turn> turns = new ArrayList<>();
    private final IdentityHashMap<TableScan, Turn> byPlan = new IdentityHashMap<>();
    private final Map<Integer, Plan> unreadDefinitions = new HashMap<>();

    /** The columns about which a hint may come. */
    private final Set<Column> hinted = new HashSet<>();

    private int told;

    private static final class Turn {
        private final int position;
        private final Set<Integer> hintedFields;

        private final boolean readsAll;

        /** Null unless it is to start early. */
        private @Nullable Scan scan;

        Turn(int position, Set<Integer> hintedFields, boolean readsAll) {
            this.position = position;
            this.hintedFields = hintedFields;
            this.readsAll = readsAll;
        }
    }

    Lookahead(Plan plan, QueryContext context) {
        if (Optimization.EARLY_FETCH.isOn(context)) {
            visit(plan, true);
        }
    }

    /** Returns what the scan must run when its turn has come. */
    synchronized Runnable enter(TableScan plan, Scan scan, boolean mayStartEarly) {
        Turn turn = byPlan.get(plan);
        if (turn == null) {
            return () -> {};
        }
        turn.scan = mayStartEarly && turn.readsAll ? scan : null;
        return () -> tellThoseAfter(turn);
    }

    private synchronized void tellThoseAfter(Turn running) {
        for (told = Math.max(told, running.position + 1);
                told < Math.min(turns.size(), running.position + 1 + SCANS_AHEAD);
                told++) {
            Turn next = turns.get(told);
            if (next.scan != null) {
                next.scan.startEarly(next.hintedFields);
            }
        }
    }

    /** @param readsAll whether all the plan's rows are wanted */
    private void visit(Plan plan, boolean readsAll) {
        if (plan instanceof TableScan scan) {
            Set<Integer> fields = IntStream.range(0, scan.columns().size())
                    .filter(field -> hinted.contains(scan.columns().get(field)))
                    .boxed()
                    .collect(Collectors.toSet());
            Turn turn = new Turn(turns.size(), fields, readsAll);
            turns.add(turn);
            byPlan.put(scan, turn);
        } else if (plan instanceof Join join) {
            visit(join, readsAll);
        } else if (plan instanceof Project project) {
            project.assignments().forEach(each -> passOn(each.column(), each.expression()));
            visit(project.input(), readsAll);
        } else if (plan instanceof UnionAll union) {
            for (UnionAll.Branch branch :
                    readsAll ? union.branches() : union.branches().subList(0, 1)) {
                Plans.zip(union.output(), branch.columns()).forEach(this::passOn);
                visit(branch.plan(), readsAll);
            }
        } else if (plan instanceof With with) {
            unreadDefinitions.put(with.id(), with.definition());
            visit(with.body(), readsAll);
        } else if (plan instanceof SharedScan reader) {
            Optional.ofNullable(unreadDefinitions.remove(reader.id())).ifPresent(definition -> visit(definition, true));
        } else if (plan instanceof Limit limit) {
            visit(limit.input(), readsAll && limit.count() == Limit.ALL);
        } else if (!(plan instanceof Recursion)) {
            boolean gathers = plan instanceof Aggregate || plan instanceof Sort || plan instanceof TopN;
            for (Plan input : plan.inputs()) {
                visit(input, readsAll || gathers);
            }
        }
    }

    private void visit(Join join, boolean readsAll) {
        JoinShape shape = JoinShape.of(join, Optional.empty());
        if (shape.dropsUnmatchedProbeRows()) {
            for (JoinKey key : shape.keys()) {
                passOn(key.probe(), key.build());
            }
            shape.keys().stream().map(JoinKey::probe).forEach(this::expectHint);
        }
        visit(join.buildInput(), true);
        visit(join.probeInput(), readsAll);
    }

    private void passOn(Expression copy, Expression source) {
        if (copy instanceof Column column && hinted.contains(column)) {
            expectHint(source);
        }
    }

    private void expectHint(Expression key) {
        if (key instanceof Column column) {
            hinted.add(column);
        }
    }
}
