package dev.gluejdbc.remote.sql;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.optimizer.tree.Uniqueness;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.runtime.RemoteSettings;
import dev.gluejdbc.runtime.Settings;
import dev.gluejdbc.trino.Untranslatable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Deals with rows whose order the query leaves open. Here they keep the order of their files, and in Trino they have none.
 *
 * <p>Any row may win a tie, but it must be the same one each time that Trino computes the node. A function that has no order
 * at all goes only if that cannot show, or if the user has said that it does not matter.
 */
record Ties(ColumnUses uses, Repeatability repeatability, Settings settings) {
    /** The order of a limit or a window. If the node is computed twice, the columns that could show a tie follow. */
    List<SortKey> settle(Plan node, List<Column> groups, List<SortKey> order) {
        if (!repeatability.isRepeated(node)) {
            return order;
        }
        return Stream.concat(
                        order.stream(), undecided(node, groups, order).stream().map(SortKey::ascending))
                .toList();
    }

    /** Refuses a call that sees the order of the rows, given that they have none. */
    void checkUnordered(Window window, Window.Item item) {
        if (undecided(window, window.partitions(), List.of()).isEmpty()) {
            return;
        }
        String reason = "the window function %s depends on the order of its rows, and has no ORDER BY"
                .formatted(item.call().name());
        if (item.call().function() != Window.Function.ROW_NUMBER
                || !window.partitions().isEmpty()) {
            doubt(reason);
        } else if (!uses.isOnly(ColumnUses.Use.IDENTITY, item.column())) {
            // This is also how POSITIONAL JOIN and WITH ORDINALITY are planned, for which only one numbering is right.
            throw new Untranslatable(reason);
        }
    }

    void checkUnordered(Aggregate aggregate, Aggregate.Measure measure) {
        String name = measure.function().name();
        if (name.equals("list") && uses.isOnly(ColumnUses.Use.BAG, measure.column())) {
            return;
        }
        if (repeatability.isRepeated(aggregate)) {
            throw Repeatability.refusal("the aggregate %s without an ORDER BY".formatted(name));
        }
        doubt("the aggregate %s depends on the order of its rows, and has no ORDER BY of its own".formatted(name));
    }

    private void doubt(String reason) {
        RemoteSettings.doubt(reason, settings).ifPresent(advice -> {
            throw new Untranslatable(advice);
        });
    }

    /** The columns in which two rows that tie could be seen to differ. */
    private List<Column> undecided(Plan node, List<Column> groups, List<SortKey> order) {
        Set<Column> keys = new HashSet<>(groups);
        order.forEach(key -> keys.add(key.column()));
        return Uniqueness.isUniqueOn(node.inputs().get(0), keys)
                ? List.of()
                : uses.neededAt(node).stream()
                        .filter(column -> !keys.contains(column))
                        .toList();
    }
}
