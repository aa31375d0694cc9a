package dev.gluejdbc.function;

import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.List;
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

    private static final int ANY_COST = 5;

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
            OptionalInt cost =
                    parameter == ANY ? OptionalInt.of(ANY_COST) : Coercions.cost(arguments.get(position), parameter);
            if (cost.isEmpty()) {
                return cost;
            }
            total += cost.getAsInt();
        }
        return OptionalInt.of(total);
    }

    /** The types to which the arguments are cast. */
    List<Type> typesFor(List<Expression> arguments) {
        return IntStream.range(0, arguments.size())
                .mapToObj(position ->
                        parameter(position) == ANY || parameter(position).equals(DECIMAL)
                                ? arguments.get(position).type()
                                : parameter(position))
                .toList();
    }

    /** As messages and listings show it, such as {@code (VARCHAR, ANY, ...)}. */
    @Override
    public String toString() {
        return parameters.stream()
                .map(type -> type == ANY ? "ANY" : type.equals(DECIMAL) ? "DECIMAL" : type.toString())
                .collect(Collectors.joining(", ", "(", variadic ? ", ...)" : ")"));
    }
}
