package dev.gluejdbc.plan;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import java.util.List;
import java.util.stream.Stream;

/** ORDER BY and LIMIT within each group: DISTINCT ON, or what a correlated LIMIT becomes. */
public record GroupLimit(Plan input, List<Column> groups, List<SortKey> keys, long count, long offset) implements Plan {
    @Override
    public List<Column> output() {
        return input.output();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new GroupLimit(inputs.get(0), groups, keys, count, offset);
    }

    /** Whether, given this join as its input, it needs of each probe row only the first partner in the order of its one key. */
    public boolean wantsNearestPartnerOf(Join join) {
        if (count != 1 || offset != 0 || keys.size() != 1) {
            return false;
        }
        Column key = keys.get(0).column();
        return (join.kind() == Join.Kind.INNER || (join.kind() == Join.Kind.LEFT && join.build() == Join.Side.RIGHT))
                && join.buildInput().output().contains(key)
                && join.probeInput().output().containsAll(groups)
                && And.termsOf(join.condition()).stream().anyMatch(term -> bounds(term, key, join.probeInput()));
    }

    /** Such a term also rules out a NULL key. */
    private static boolean bounds(Expression term, Column key, Plan probe) {
        return term instanceof Comparison comparison
                && comparison.operator().holds(-1) != comparison.operator().holds(1)
                && Stream.of(comparison, comparison.flipped())
                        .anyMatch(sides -> sides.left().equals(key)
                                && !sides.right().columns().isEmpty()
                                && probe.output().containsAll(sides.right().columns()));
    }
}
