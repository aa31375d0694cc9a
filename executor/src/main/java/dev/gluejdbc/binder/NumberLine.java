package dev.gluejdbc.binder;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.grammar.Position;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Form;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.List;
import java.util.Set;

/** Puts numbers, dates and times on a line of doubles, and takes them off again, so that they can be interpolated. */
record NumberLine(Typing typing, Position position) {
    private static final Set<Type> TEMPORAL = Set.of(
            SimpleType.DATE,
            SimpleType.TIME,
            SimpleType.TIMETZ,
            SimpleType.TIMESTAMP,
            SimpleType.TIMESTAMP_S,
            SimpleType.TIMESTAMP_MS,
            SimpleType.TIMESTAMP_NS,
            SimpleType.TIMESTAMPTZ);

    Expression numberOf(Expression value) {
        Type type = value.type();
        if (!holds(type)) {
            throw Errors.at(
                    position, SqlState.TYPE_MISMATCH, "fill cannot interpolate a value of type %s.".formatted(type));
        }
        return to(SimpleType.DOUBLE, isTemporal(type) ? call("epoch_us", value) : value);
    }

    /** NULL if the type has no such value. */
    Expression valueAt(Expression number, Type type) {
        if (isTemporal(type)) {
            Expression microseconds = to(SimpleType.BIGINT, call("trunc", number));
            return to(type, call(type == SimpleType.TIMESTAMPTZ ? "make_timestamptz" : "make_timestamp", microseconds));
        }
        return to(type, isWhole(type) ? call("trunc", number) : number);
    }

    static boolean holds(Type type) {
        return isNumber(type) || isTemporal(type);
    }

    static boolean isNumber(Type type) {
        return isWhole(type) || type instanceof DecimalType || type.form() == Form.DOUBLE;
    }

    static boolean isWhole(Type type) {
        return type.isInteger() || type == SimpleType.UHUGEINT;
    }

    private static boolean isTemporal(Type type) {
        return TEMPORAL.contains(type);
    }

    private Expression call(String function, Expression argument) {
        return typing.call(function, List.of(argument), position);
    }

    private Expression to(Type type, Expression value) {
        return typing.convert(value, type, /* lenient= */ true, position);
    }
}
