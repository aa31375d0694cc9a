package dev.gluejdbc.execution.join;

import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a join has to do, in terms of its probe and build sides.
 *
 * @param bounds the inequalities among the residual's terms
 * @param residual what a pair with equal keys must also satisfy
 * @param probeRows which probe rows come out apart from any pairs
 * @param buildRows which build rows come out, once the probe side has ended
 * @param markTest the mark's test, unless the keys have taken its place
 * @param marksByKey whether the only key is the test of an IN, so that a NULL on either side makes a miss unknown
 * @param nearestBy the order of build rows, if a probe row needs only its first partner in it
 */
public record JoinShape(
        Join.Kind kind,
        List<JoinKey> keys,
        List<JoinBound> bounds,
        Expression residual,
        Leftover probeRows,
        Leftover buildRows,
        Expression markTest,
        boolean marksByKey,
        Optional<SortKey> nearestBy) {
    /** The rows of one side that a join yields on their own. */
    public enum Leftover {
        NONE,
        MATCHED,
        UNMATCHED,
        ALL
    }

    public static JoinShape of(Join join, Optional<SortKey> nearestBy) {
        boolean buildsLeft = join.build() == Join.Side.LEFT;
        Set<Column> probe = Set.copyOf(join.probeInput().output());
        Set<Column> build = Set.copyOf(join.buildInput().output());
        List<JoinKey> keys = new ArrayList<>();
        List<Expression> residual = new ArrayList<>();
        for (Expression term : And.termsOf(join.condition())) {
            JoinKey.of(term, probe, build).ifPresentOrElse(keys::add, () -> residual.add(term));
        }
        Expression test = join.mark().map(Join.Mark::test).orElse(Literal.TRUE);
        Optional<JoinKey> testKey = keys.isEmpty() && residual.isEmpty()
                ? JoinKey.of(test, probe, build).filter(key -> !key.nullSafe())
                : Optional.empty();
        testKey.ifPresent(keys::add);
        Leftover left = leftoverOfLeft(join.kind());
        Leftover right = join.kind() == Join.Kind.FULL ? Leftover.UNMATCHED : Leftover.NONE;
        return new JoinShape(
                join.kind(),
                keys,
                JoinBound.among(residual, probe, build),
                And.of(residual),
                buildsLeft ? right : left,
                buildsLeft ? left : right,
                testKey.isPresent() ? Literal.TRUE : test,
                testKey.isPresent(),
                nearestBy);
    }

    private static Leftover leftoverOfLeft(Join.Kind kind) {
        return switch (kind) {
            case INNER -> Leftover.NONE;
            case SEMI -> Leftover.MATCHED;
            case LEFT, FULL, SINGLE, ANTI -> Leftover.UNMATCHED;
            case MARK -> Leftover.ALL;
        };
    }

    /** The columns that are read for each candidate pair. */
    public List<Column> pairColumns() {
        return Layouts.union(residual.columns(), markTest.columns());
    }

    boolean yieldsPairs() {
        return kind.yieldsRightColumns();
    }

    /** Whether finding the key settles everything, so that no pair need be formed. */
    boolean isSettledByKey() {
        return !yieldsPairs() && residual.equals(Literal.TRUE) && markTest.equals(Literal.TRUE);
    }

    public boolean dropsUnmatchedProbeRows() {
        return probeRows == Leftover.NONE || probeRows == Leftover.MATCHED;
    }

    boolean dropsUnmatchedBuildRows() {
        return buildRows == Leftover.NONE || buildRows == Leftover.MATCHED;
    }
}
