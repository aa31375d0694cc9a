package dev.gluejdbc.optimizer.scalar;

import dev.gluejdbc.expression.Cast;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.InList;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.function.loop.ExactRange;
import dev.gluejdbc.function.loop.Wide;
import dev.gluejdbc.kernel.ScalarFunction;
import dev.gluejdbc.type.Dates;
import dev.gluejdbc.type.Form;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.Zones;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Converts the constant instead of the column, so that statistics and partition values can answer the comparison.
 *
 * <pre>
 * CAST(i AS DECIMAL(12,1)) &lt; 2.5                     =>  i &lt;= 2
 * CAST(d AS TIMESTAMP) >= TIMESTAMP '2020-01-01 00:00'  =>  d >= DATE '2020-01-01'</pre>
 */
final class UnwrapWideningCast implements ScalarRule {
    private static final BigInteger MICROSECONDS_PER_DAY = BigInteger.valueOf(Dates.MICROSECONDS_PER_DAY);

    /** Whether a wall clock and an instant are the same number. */
    private final boolean isUtc;

    UnwrapWideningCast(ZoneId zone) {
        isUtc = Zones.isUtc(zone);
    }

    @Override
    public Optional<Expression> apply(Expression expression) {
        if (expression instanceof Comparison comparison
                && comparison.left() instanceof Cast cast
                && comparison.right() instanceof Literal literal
                && isFiniteConstant(literal)) {
            return factorOf(cast).flatMap(factor -> compare(comparison.operator(), cast.input(), literal, factor));
        }
        if (expression instanceof InList in
                && in.input() instanceof Cast cast
                && in.candidates().stream().allMatch(UnwrapWideningCast::isFiniteConstant)) {
            return factorOf(cast).flatMap(factor -> lookUp(cast.input(), in.candidates(), factor));
        }
        return Optional.empty();
    }

    private static Optional<Expression> lookUp(Expression input, List<Expression> candidates, BigInteger factor) {
        List<Expression> possible = candidates.stream()
                .flatMap(candidate -> compare(Comparison.Operator.EQUAL, input, (Literal) candidate, factor).stream())
                .map(equality -> equality.children().get(1))
                .toList();
        return possible.isEmpty() ? Optional.empty() : Optional.of(new InList(input, possible));
    }

    private static Optional<Expression> compare(
            Comparison.Operator operator, Expression input, Literal literal, BigInteger factor) {
        Object value = Objects.requireNonNull(literal.value());
        BigInteger wide = value instanceof Int128 digits ? digits.toBigInteger() : BigInteger.valueOf((Long) value);
        BigInteger remainder = wide.mod(factor);
        BigInteger floor = wide.subtract(remainder).divide(factor);
        Type type = input.type();
        if (ExactRange.isExact(type) && !ExactRange.of(type).contains(new Wide(Int128.of(floor)))) {
            return Optional.empty();
        }
        Literal narrow = new Literal(type, type.form() == Form.WIDE ? Int128.of(floor) : (Object) floor.longValue());
        if (remainder.signum() == 0) {
            return Optional.of(new Comparison(operator, input, narrow));
        }
        return switch (operator) {
            case LESS, LESS_OR_EQUAL -> Optional.of(new Comparison(Comparison.Operator.LESS_OR_EQUAL, input, narrow));
            case GREATER, GREATER_OR_EQUAL -> Optional.of(new Comparison(Comparison.Operator.GREATER, input, narrow));
            case EQUAL, NOT_EQUAL, DISTINCT, NOT_DISTINCT -> Optional.empty();
        };
    }

    /** What the cast multiplies the stored number by, if that is all it does and the product fits. */
    private Optional<BigInteger> factorOf(Cast cast) {
        Type from = cast.input().type();
        Type to = cast.type();
        if (cast.function().has(ScalarFunction.Trait.CAN_FAIL)
                || cast.function().name().equals("TRY_CAST")) {
            return Optional.empty();
        }
        if (to == SimpleType.TIMESTAMP || (to == SimpleType.TIMESTAMPTZ && isUtc)) {
            if (from == SimpleType.DATE) {
                return Optional.of(MICROSECONDS_PER_DAY);
            }
            return from == SimpleType.TIMESTAMP ? Optional.of(BigInteger.ONE) : Optional.empty();
        }
        if (!ExactRange.isExact(from) || !ExactRange.isExact(to)) {
            return Optional.empty();
        }
        int shift = ExactRange.of(to).scale() - ExactRange.of(from).scale();
        return shift < 0 ? Optional.empty() : Optional.of(BigInteger.TEN.pow(shift));
    }

    /** An infinite date becomes an infinite timestamp, which is no multiple of it. */
    private static boolean isFiniteConstant(Expression expression) {
        return expression instanceof Literal literal
                && !literal.isNull()
                && (literal.type().isNumeric() || !(literal.value() instanceof Long time) || Dates.isFinite(time));
    }
}
