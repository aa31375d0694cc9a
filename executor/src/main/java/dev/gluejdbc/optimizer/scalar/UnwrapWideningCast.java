package dev.gluejdbc.optimizer.scalar;

import dev.gluejdbc.expression.Cast;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.InList;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Form;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.math.BigInteger;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Converts the constant instead of the column, so that statistics and partition values can answer the comparison.
 *
 * <pre>
 * CAST(i AS DECIMAL(12,1)) &lt; 2.5                     =>  i &lt;= 2
 * CAST(d AS TIMESTAMP) >= TIMESTAMP '2020-01-01 00:00'  =>  d >= DATE '2020-01-01'</pre>
 */
final class UnwrapWideningCast implements ScalarRule {
    private static final BigInteger MICROSECONDS_PER_DAY = BigInteger.valueOf(TimeUnit.DAYS.toMicros(1));

    /** Whether a wall clock and an instant are the same number. */
    private final boolean isUtc;

    UnwrapWideningCast(ZoneId zone) {
        isUtc = zone.normalized().equals(ZoneOffset.UTC);
    }

    @Override
    public Optional<Expression> apply(Expression expression) {
        if (expression instanceof Comparison comparison
                && comparison.left() instanceof Cast cast
                && comparison.right() instanceof Literal literal) {
            return factorOf(cast).flatMap(factor -> compare(comparison.operator(), cast.input(), literal, factor));
        }
        if (expression instanceof InList in
                && in.input() instanceof Cast cast
                && in.candidates().stream()
                        .allMatch(candidate -> candidate instanceof Literal literal && !literal.isNull())) {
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
        Object value = literal.value();
        if (value == null) {
            return Optional.empty();
        }
        BigInteger wide = value instanceof Int128 digits ? digits.toBigInteger() : BigInteger.valueOf((Long) value);
        BigInteger remainder = wide.mod(factor);
        BigInteger floor = wide.subtract(remainder).divide(factor);
        Type type = input.type();
        if (floor.compareTo(greatest(type)) > 0 || floor.compareTo(least(type)) < 0) {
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
        if (to == SimpleType.TIMESTAMP || (to == SimpleType.TIMESTAMPTZ && isUtc)) {
            if (from == SimpleType.DATE && cast.function().name().equals("CAST")) {
                return Optional.of(MICROSECONDS_PER_DAY);
            }
            return from == SimpleType.TIMESTAMP ? Optional.of(BigInteger.ONE) : Optional.empty();
        }
        if (!isExact(from) || !isExact(to) || scale(to) < scale(from)) {
            return Optional.empty();
        }
        BigInteger factor = BigInteger.TEN.pow(scale(to) - scale(from));
        return greatest(from).multiply(factor).compareTo(greatest(to)) <= 0 ? Optional.of(factor) : Optional.empty();
    }

    private static boolean isExact(Type type) {
        return type.isInteger() || type instanceof DecimalType;
    }

    private static int scale(Type type) {
        return type instanceof DecimalType decimal ? decimal.scale() : 0;
    }

    private static BigInteger least(Type type) {
        return type instanceof DecimalType
                ? greatest(type).negate()
                : greatest(type).not();
    }

    private static BigInteger greatest(Type type) {
        if (type instanceof DecimalType decimal) {
            return BigInteger.TEN.pow(decimal.precision()).subtract(BigInteger.ONE);
        }
        int bits = switch ((SimpleType) type) {
            case TINYINT -> Byte.SIZE;
            case SMALLINT -> Short.SIZE;
            case INTEGER, DATE -> Integer.SIZE;
            case HUGEINT -> 2 * Long.SIZE;
            default -> Long.SIZE;
        };
        return BigInteger.ONE.shiftLeft(bits - 1).subtract(BigInteger.ONE);
    }
}
