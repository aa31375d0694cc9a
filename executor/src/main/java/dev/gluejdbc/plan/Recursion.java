package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs {@code step} on the rows of {@code seed}, then on the rows that this gave, and so on until a round gives none.
 * The step reads the output columns through a {@link SharedScan}.
 *
 * @param latestId the id of the scans that read the last round's rows
 * @param recurringId the id of the scans that read the result so far
 * @param distinct whether a round drops the rows that the result already has
 * @param key if there is one, a row replaces the result's row of the same key
 */
public record Recursion(
        int latestId,
        int recurringId,
        List<Column> output,
        UnionAll.Branch seed,
        UnionAll.Branch step,
        boolean distinct,
        List<Column> key)
        implements Plan {

    @Override
    public List<Plan> inputs() {
        return List.of(seed.plan(), step.plan());
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Recursion(
                latestId,
                recurringId,
                output,
                new UnionAll.Branch(inputs.get(0), seed.columns()),
                new UnionAll.Branch(inputs.get(1), step.columns()),
                distinct,
                key);
    }

    /** Whether a part of the step gives the same rows in each round. */
    public boolean isInvariant(Plan part) {
        Set<Integer> changing = new HashSet<>();
        for (Plan node : Plans.nodes(this)) {
            if (node instanceof With with) {
                changing.add(with.id());
            } else if (node instanceof Recursion recursion) {
                changing.addAll(List.of(recursion.latestId, recursion.recurringId));
            }
        }
        return Plans.nodes(part).stream()
                .noneMatch(node -> (node instanceof SharedScan scan && changing.contains(scan.id()))
                        || Plans.expressionsOf(node).stream().anyMatch(Expression::isVolatile));
    }
}
