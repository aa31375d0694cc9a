package dev.gluejdbc.function;

import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The parameters of one overload.
 *
 * @param variadic whether the last parameter may be repeated
 */
public record Signature(List<Type> parameters, boolean variadic) {
    /** As a parameter, takes any argument as it is. */
    public static final Type ANY = SimpleType.NULL;

    /** As a parameter, takes any decimal or integer as it is. */
    public static final Type DECIMAL = new DecimalType(DecimalType.MAX_PRECISION, 0);

    /** As a parameter, takes any list as it is. */
    public static final Type LIST = new ListType(ANY);

    /** As a parameter, takes any map as it is. */
    public static final Type MAP = new MapType(ANY, ANY);

    /** As a parameter, takes any tuple as it is. */
    public static final Type TUPLE = StructType.unnamed(List.of(ANY));

    private static final Map<Type, String> GENERIC_NAMES =
            Map.of(ANY, "ANY", DECIMAL, "DECIMAL", LIST, "LIST", MAP, "MAP", TUPLE, "TUPLE");

    private static final Type STAND_IN = SimpleType.TIMESTAMP_MS;

    private static final int ANY_COST = 5;

    /** Dearer than any cast, so that a bare NULL is a string before it is a list, and a list before it is a map or a tuple. */
    private static final int NULL_AS_LIST_COST = 200;

    public boolean accepts(List<Expression> arguments) {
        return cost(arguments).isPresent();
    }

    private Type parameter(int position) {
        return parameters.get(Math.min(position, parameters.size() - 1));
    }

    /** The total cost of the implicit casts; empty if the arguments do not fit. */
    OptionalInt cost(List<Expression> arguments) {
        if (variadic ? arguments.size() < parameters.size() : arguments.size() != parameters.size()) {
            return OptionalInt.empty();
        }
        int total = 0;
        for (int position = 0; position < arguments.size(); position++) {
            Type parameter = parameter(position);
            OptionalInt cost = cost(arguments.get(position), parameter);
            if (cost.isEmpty()) {
                return cost;
            }
            total += cost.getAsInt();
        }
        return OptionalInt.of(total);
    }

    private static OptionalInt cost(Expression argument, Type parameter) {
        if (!parameter.equals(LIST) && !parameter.equals(MAP) && !parameter.equals(TUPLE)) {
            return parameter == ANY ? OptionalInt.of(ANY_COST) : Coercions.cost(argument, parameter);
        }
        if (argument.type() == SimpleType.NULL) {
            return OptionalInt.of(NULL_AS_LIST_COST + List.of(LIST, MAP, TUPLE).indexOf(parameter));
        }
        return takesAsItIs(parameter, argument.type()) ? OptionalInt.of(0) : OptionalInt.empty();
    }

    private static boolean takesAsItIs(Type parameter, Type argument) {
        return parameter == ANY
                || (parameter.equals(DECIMAL) && argument != SimpleType.UHUGEINT)
                || (parameter.equals(LIST) && argument instanceof ListType)
                || (parameter.equals(MAP) && argument instanceof MapType)
                || (parameter.equals(TUPLE) && argument instanceof StructType struct && struct.isUnnamed());
    }

    /** The types to which the arguments are cast. */
    List<Type> typesFor(List<Expression> arguments) {
        return IntStream.range(0, arguments.size())
                .mapToObj(position -> takesAsItIs(
                                parameter(position), arguments.get(position).type())
                        ? asPassed(parameter(position), arguments.get(position).type())
                        : parameter(position))
                .toList();
    }

    /** A function of lists may give one of another length, so it must not see a fixed size. */
    private static Type asPassed(Type parameter, Type argument) {
        return parameter.equals(LIST) && argument instanceof ListType list ? list.asList() : argument;
    }

    /** A type that fits the parameter, with a rare one in the place of ANY. */
    static Type sampleOf(Type parameter) {
        return parameter.equals(LIST)
                ? new ListType(STAND_IN)
                : parameter.equals(MAP) ? new MapType(STAND_IN, STAND_IN) : parameter == ANY ? STAND_IN : parameter;
    }

    /** The result of a call on samples, as listings show it. */
    static String generalized(Type result) {
        return result instanceof DecimalType ? "DECIMAL" : result.toString().replace(STAND_IN.toString(), "ANY");
    }

    /** The parameters as messages and listings show them. */
    List<String> shown() {
        return parameters.stream()
                .map(type -> GENERIC_NAMES.getOrDefault(type, type.toString()))
                .toList();
    }

    /** Such as {@code (VARCHAR, ANY, ...)}. */
    @Override
    public String toString() {
        return shown().stream().collect(Collectors.joining(", ", "(", variadic ? ", ...)" : ")"));
    }
}
