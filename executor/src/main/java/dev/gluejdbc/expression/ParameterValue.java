package dev.gluejdbc.expression;

import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.function.Function;

/**
 * What a caller gives for a parameter. Some of Java's values mean more than one thing: a {@code Timestamp} is a reading
 * of a clock in one place and an instant in another.
 *
 * @param literal what it means where no type is wanted
 * @param meaning what it means where the given type is wanted, which may still need a cast to that type
 */
public record ParameterValue(Literal literal, Function<Type, Literal> meaning) {
    public static final ParameterValue NULL = plain(Literal.nullOf(SimpleType.NULL));

    public static ParameterValue plain(Literal literal) {
        return new ParameterValue(literal, wanted -> literal);
    }

    public static ParameterValue depending(Function<Type, Literal> meaning) {
        return new ParameterValue(meaning.apply(SimpleType.NULL), meaning);
    }

    public Literal as(Type wanted) {
        return wanted == SimpleType.NULL ? literal : meaning.apply(wanted);
    }
}
