package dev.gluejdbc.function;

import static dev.gluejdbc.function.Signature.DECIMAL;
import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.BLOB;
import static dev.gluejdbc.type.SimpleType.BOOLEAN;
import static dev.gluejdbc.type.SimpleType.DATE;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.FLOAT;
import static dev.gluejdbc.type.SimpleType.HUGEINT;
import static dev.gluejdbc.type.SimpleType.INTEGER;
import static dev.gluejdbc.type.SimpleType.INTERVAL;
import static dev.gluejdbc.type.SimpleType.SMALLINT;
import static dev.gluejdbc.type.SimpleType.TIME;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;
import static dev.gluejdbc.type.SimpleType.TINYINT;
import static dev.gluejdbc.type.SimpleType.UUID;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.expression.Call;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.function.loop.ExactRange;
import dev.gluejdbc.kernel.ScalarFunction;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BinaryOperator;

/**
 * Conversions that a query does not ask for. A value widens along integers, DECIMAL, FLOAT and DOUBLE, or along DATE,
 * TIMESTAMP and TIMESTAMPTZ. Literals adapt further: a string to any type, and an integer to any integer type that holds it.
 */
public final class Coercions {
    /** Where types have nothing in common but must meet, the later one wins. DECIMAL stands for all decimals. */
    private static final List<Type> PRECEDENCE = List.of(
            SimpleType.NULL,
            BOOLEAN,
            TINYINT,
            SMALLINT,
            INTEGER,
            BIGINT,
            HUGEINT,
            DECIMAL,
            FLOAT,
            DOUBLE,
            TIME,
            DATE,
            TIMESTAMP,
            TIMESTAMPTZ,
            INTERVAL,
            VARCHAR,
            BLOB,
            UUID);

    /** DuckDB's costs, so that a call resolves to the overload that it does there. */
    private static final Map<Type, Integer> TARGET_COSTS = Map.of(
            BIGINT,
            101,
            INTEGER,
            102,
            HUGEINT,
            103,
            DOUBLE,
            104,
            DECIMAL,
            105,
            TIMESTAMP,
            120,
            TIMESTAMPTZ,
            123,
            VARCHAR,
            149);

    private static final int OTHER_TARGET_COST = 110;
    private static final int INTEGER_LITERAL_DISCOUNT = 90;
    private static final int STRING_LITERAL_COST = 20;

    private Coercions() {}

    /** The expression as the given type. One that is constant becomes a literal, unless computing it fails. */
    public static Expression coerce(Expression input, Type type, ZoneId zone) {
        Expression cast = input.type().equals(type) ? input : Casts.cast(input, type, zone);
        if (!isFoldable(cast)) {
            return cast;
        }
        try {
            return Evaluator.constant(cast);
        } catch (QueryException failure) {
            // It fails again if a row ever reaches it.
            return cast;
        }
    }

    /**
     * The type of a CASE, a COALESCE or the like, whose result is one of the values.
     *
     * @param construct names it in the message if there is none
     */
    public static Type commonType(List<Expression> values, String construct) {
        return combine(
                values,
                (left, right) -> widest(left, right, false)
                        .orElseThrow(() -> mismatch("Cannot mix %s and %s in " + construct, left, right)));
    }

    /**
     * The type in which values are compared.
     *
     * @param equality whether only for being equal, as by {@code =} and IN, which accept a VARCHAR beside other types
     */
    public static Type comparisonType(List<Expression> values, boolean equality) {
        return combine(
                values,
                (left, right) -> widest(left, right, true).orElseGet(() -> {
                    if (!equality) {
                        throw mismatch("Cannot compare %s and %s", left, right);
                    }
                    return left == VARCHAR ? right : right == VARCHAR ? left : later(left, right);
                }));
    }

    /** The type of a column of a UNION or of VALUES. There always is one, though the cast to it may fail. */
    public static Type unionType(List<Expression> values) {
        return combine(values, (left, right) -> widest(left, right, false).orElseGet(() -> later(left, right)));
    }

    /** Whether it is a literal that can take another type. */
    static boolean adapts(Expression expression) {
        return expression instanceof Literal literal
                && !literal.isNull()
                && (literal.type() == VARCHAR || literal.type().isInteger());
    }

    /** What it costs to pass the argument for a parameter; empty if that takes an explicit cast. */
    static OptionalInt cost(Expression argument, Type parameter) {
        Type from = kind(argument.type());
        int cost = TARGET_COSTS.getOrDefault(parameter, OTHER_TARGET_COST);
        if (from.equals(parameter)) {
            return OptionalInt.of(0);
        }
        if (adaptsTo(argument, parameter) && !parameter.equals(DECIMAL)) {
            return OptionalInt.of(from == VARCHAR ? STRING_LITERAL_COST : cost - INTEGER_LITERAL_DISCOUNT);
        }
        return widens(from, parameter) ? OptionalInt.of(cost) : OptionalInt.empty();
    }

    /** Whether it reads no column and gives the same each time. */
    private static boolean isFoldable(Expression expression) {
        return !(expression instanceof Column)
                && expression.children().stream().allMatch(Coercions::isFoldable)
                && !(expression instanceof Call call && call.function().has(ScalarFunction.Trait.VOLATILE));
    }

    private static Type combine(List<Expression> values, BinaryOperator<Type> meet) {
        Expression first = values.get(0);
        Type type = first.type();
        for (int index = 1; index < values.size(); index++) {
            Expression next = values.get(index);
            if (index == 1 && yields(first, next)) {
                type = next.type();
            } else if (type == SimpleType.NULL || !adaptsTo(next, type)) {
                type = meet.apply(type, next.type());
            }
        }
        return type;
    }

    /** Of two literals, a string gives way to a number, and two integers keep their own types. */
    private static boolean yields(Expression literal, Expression other) {
        return other.type() != SimpleType.NULL
                && adaptsTo(literal, other.type())
                && (literal.type() == VARCHAR || !adapts(other));
    }

    private static boolean adaptsTo(Expression expression, Type type) {
        if (!adapts(expression)) {
            return false;
        }
        if (expression.type() == VARCHAR || type.isFloatingPoint()) {
            return true;
        }
        Object value = ((Literal) expression).value();
        return type.isInteger()
                && (value instanceof Long number ? ExactRange.of(type).contains(number) : type == HUGEINT);
    }

    private static Optional<Type> widest(Type left, Type right, boolean keepsScale) {
        if (left.equals(right)) {
            return Optional.of(left);
        }
        Type wider = later(left, right);
        Type narrower = wider.equals(left) ? right : left;
        if (wider instanceof DecimalType && ExactRange.isExact(narrower)) {
            return Optional.of(widestDecimal(left, right, keepsScale || narrower.isInteger()));
        }
        boolean meets = widens(kind(narrower), kind(wider)) || (narrower == BOOLEAN && wider.isInteger());
        return meets ? Optional.of(wider) : Optional.empty();
    }

    /** Past 38 digits something must give: the largest values if it keeps the scale, else the last fractional digits. */
    private static Type widestDecimal(Type left, Type right, boolean keepsScale) {
        DecimalType first = ExactRange.asDecimal(left);
        DecimalType second = ExactRange.asDecimal(right);
        int whole = Math.max(first.precision() - first.scale(), second.precision() - second.scale());
        int scale = Math.max(first.scale(), second.scale());
        int precision = Math.min(whole + scale, DecimalType.MAX_PRECISION);
        return new DecimalType(precision, keepsScale ? scale : precision - whole);
    }

    private static boolean widens(Type from, Type to) {
        boolean sameLine = from.isNumeric() ? to.isNumeric() : isPointInTime(from) && isPointInTime(to);
        return from == SimpleType.NULL || (sameLine && PRECEDENCE.indexOf(from) < PRECEDENCE.indexOf(to));
    }

    private static boolean isPointInTime(Type type) {
        return type == DATE || type == TIMESTAMP || type == TIMESTAMPTZ;
    }

    private static Type later(Type left, Type right) {
        return PRECEDENCE.indexOf(kind(left)) < PRECEDENCE.indexOf(kind(right)) ? right : left;
    }

    private static Type kind(Type type) {
        return type instanceof DecimalType ? DECIMAL : type;
    }

    private static QueryException mismatch(String problem, Type left, Type right) {
        return new QueryException(SqlState.TYPE_MISMATCH, problem.formatted(left, right) + ". Cast one of them.");
    }
}
