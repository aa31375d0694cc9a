package dev.gluejdbc.execution.join;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An equality between the two sides.
 *
 * @param nullSafe whether NULL matches NULL
 */
public record JoinKey(Expression probe, Expression build, boolean nullSafe) {
    static Optional<JoinKey> of(Expression term, Set<Column> probeColumns, Set<Column> buildColumns) {
        if (!(term instanceof Comparison comparison) || term.isVolatile()) {
            return Optional.empty();
        }
        boolean nullSafe = comparison.operator() == Comparison.Operator.NOT_DISTINCT;
        if (!nullSafe && comparison.operator() != Comparison.Operator.EQUAL) {
            return Optional.empty();
        }
        return Stream.of(comparison, comparison.flipped())
                .filter(sides -> probeColumns.containsAll(sides.left().columns())
                        && buildColumns.containsAll(sides.right().columns()))
                .findFirst()
                .map(sides -> new JoinKey(sides.left(), sides.right(), nullSafe));
    }
}
