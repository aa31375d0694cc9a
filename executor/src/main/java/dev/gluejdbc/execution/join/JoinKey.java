package dev.gluejdbc.execution.join;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.optimizer.tree.Terms;
import java.util.Optional;
import java.util.Set;

/**
 * An equality between the two sides.
 *
 * @param nullSafe whether NULL matches NULL
 */
public record JoinKey(Expression probe, Expression build, boolean nullSafe) {
    static Optional<JoinKey> of(Expression term, Set<Column> probeColumns, Set<Column> buildColumns) {
        return Terms.asKey(
                        term,
                        operand -> probeColumns.containsAll(operand.columns()),
                        operand -> buildColumns.containsAll(operand.columns()))
                .filter(JoinKey::mayRunOnEveryRow)
                .map(key -> new JoinKey(key.left(), key.right(), key.operator().isNullSafe()));
    }

    /** A test of one side that can fail is at the join only because the other terms shield it from rows. */
    private static boolean mayRunOnEveryRow(Comparison key) {
        boolean readsBothSides =
                !key.left().columns().isEmpty() && !key.right().columns().isEmpty();
        return !key.isVolatile() && (readsBothSides || !key.canFail());
    }
}
