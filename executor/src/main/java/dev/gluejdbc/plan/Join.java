package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import java.util.List;
import java.util.Optional;

/**
 * Pairs rows for which the condition is true. Its equalities between the two sides become hash keys.
 *
 * @param mark present exactly for {@link Kind#MARK}
 * @param build the side that is held in memory; always the right for MARK and SINGLE
 */
public record Join(Kind kind, Plan left, Plan right, Expression condition, Optional<Mark> mark, Side build)
        implements Plan {
    /** A right join is a left join with its sides swapped. */
    public enum Kind {
        INNER,
        LEFT,
        FULL,
        /** The left rows that have a partner. */
        SEMI,
        /** The left rows that have none. */
        ANTI,
        /** Each left row once, with its {@link Mark}. */
        MARK,
        /** A left join that fails if a row has two partners, as a scalar subquery does. */
        SINGLE;

        public boolean yieldsRightColumns() {
            return this != SEMI && this != ANTI && this != MARK;
        }
    }

    public enum Side {
        LEFT,
        RIGHT
    }

    /**
     * The three-valued OR of {@code test} over a left row's partners, and FALSE if it has none. The test is TRUE for
     * EXISTS, and the comparison for IN and ANY.
     */
    public record Mark(Column column, Expression test) {}

    public Join(Kind kind, Plan left, Plan right, Expression condition) {
        this(kind, left, right, condition, Optional.empty(), Side.RIGHT);
    }

    public Plan buildInput() {
        return build == Side.LEFT ? left : right;
    }

    public Plan probeInput() {
        return build == Side.LEFT ? right : left;
    }

    /** The same join with its other side in memory. */
    public Join buildingOtherSide() {
        return new Join(kind, left, right, condition, mark, build == Side.LEFT ? Side.RIGHT : Side.LEFT);
    }

    @Override
    public List<Column> output() {
        return Outputs.of(this);
    }

    @Override
    public List<Plan> inputs() {
        return List.of(left, right);
    }

    @Override
    public Join withInputs(List<Plan> inputs) {
        return new Join(kind, inputs.get(0), inputs.get(1), condition, mark, build);
    }
}
