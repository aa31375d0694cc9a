package dev.gluejdbc.expression;

import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.List;

/** Compares two values of the same type. */
public record Comparison(Operator operator, Expression left, Expression right) implements Expression {
    public enum Operator {
        EQUAL("=", false, true, false),
        NOT_EQUAL("!=", true, false, true),
        LESS("<", true, false, false),
        LESS_OR_EQUAL("<=", true, true, false),
        GREATER(">", false, false, true),
        GREATER_OR_EQUAL(">=", false, true, true),
        NOT_DISTINCT("IS NOT DISTINCT FROM", false, true, false),
        DISTINCT("IS DISTINCT FROM", true, false, true);

        private final String symbol;
        private final boolean whenLess;
        private final boolean whenEqual;
        private final boolean whenGreater;

        Operator(String symbol, boolean whenLess, boolean whenEqual, boolean whenGreater) {
            this.symbol = symbol;
            this.whenLess = whenLess;
            this.whenEqual = whenEqual;
            this.whenGreater = whenGreater;
        }

        public String symbol() {
            return symbol;
        }

        /** Whether it is true of two values whose {@code compare} gave {@code order}. */
        public boolean holds(int order) {
            return order < 0 ? whenLess : order == 0 ? whenEqual : whenGreater;
        }

        /** Whether it treats NULL as a value, and so is never NULL itself. */
        public boolean isNullSafe() {
            return this == NOT_DISTINCT || this == DISTINCT;
        }

        /** The operator that says the same with the operands swapped. */
        public Operator flipped() {
            return switch (this) {
                case LESS -> GREATER;
                case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
                case GREATER -> LESS;
                case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
                case EQUAL, NOT_EQUAL, NOT_DISTINCT, DISTINCT -> this;
            };
        }

        public Operator negated() {
            return switch (this) {
                case EQUAL -> NOT_EQUAL;
                case NOT_EQUAL -> EQUAL;
                case LESS -> GREATER_OR_EQUAL;
                case LESS_OR_EQUAL -> GREATER;
                case GREATER -> LESS_OR_EQUAL;
                case GREATER_OR_EQUAL -> LESS;
                case NOT_DISTINCT -> DISTINCT;
                case DISTINCT -> NOT_DISTINCT;
            };
        }
    }

    public Comparison flipped() {
        return new Comparison(operator.flipped(), /* left= */ right, /* right= */ left);
    }

    @Override
    public Type type() {
        return SimpleType.BOOLEAN;
    }

    @Override
    public List<Expression> children() {
        return List.of(left, right);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Comparison(operator, children.get(0), children.get(1));
    }
}
