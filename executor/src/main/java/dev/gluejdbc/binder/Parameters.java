package dev.gluejdbc.binder;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.expression.ParameterValue;
import dev.gluejdbc.grammar.ExpressionSyntax.Parameter;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/**
 * The values of a statement's parameters, by number. Each is bound as the literal that it equals, so it adapts, folds
 * and prunes as one.
 *
 * <p>A statement that is only described may lack values. A NULL then stands in for each, and the first type that the
 * binder asks of that NULL is the parameter's.
 */
public final class Parameters {
    private final Map<Integer, ParameterValue> values;
    private final boolean mayLackValues;
    private final IdentityHashMap<Expression, Integer> numbers = new IdentityHashMap<>();
    private final Map<Integer, Type> inferred = new HashMap<>();

    private Parameters(Map<Integer, ParameterValue> values, boolean mayLackValues) {
        this.values = values;
        this.mayLackValues = mayLackValues;
    }

    public static Parameters of(Map<Integer, ParameterValue> values) {
        return new Parameters(values, false);
    }

    public static Parameters forDescription(Map<Integer, ParameterValue> values) {
        return new Parameters(values, true);
    }

    public static QueryException missing(int number) {
        return new QueryException(
                SqlState.MISSING_PARAMETER,
                "Parameter %d has no value. Use a prepared statement, and set it.".formatted(number));
    }

    /** The types that their places have given to parameters without a value. */
    public Map<Integer, Type> inferredTypes() {
        return Map.copyOf(inferred);
    }

    /** Whether binding has met a parameter without a value, which may be why it failed. */
    public boolean hasGuessed() {
        return !values.keySet().containsAll(numbers.values());
    }

    Literal bind(Parameter parameter) {
        int number = parameter.number();
        ParameterValue value = values.get(number);
        if (value == null && !mayLackValues) {
            throw missing(number);
        }
        // A new instance, by which it is known again when a type is asked of it.
        Literal bound = value == null
                ? Literal.nullOf(inferred.getOrDefault(number, SimpleType.NULL))
                : new Literal(value.literal().type(), value.literal().value());
        numbers.put(bound, number);
        return bound;
    }

    boolean contains(Expression expression) {
        return numbers.containsKey(expression);
    }

    /** What the expression means where the type is wanted. Only a parameter's meaning can depend on that. */
    Expression settle(Expression expression, Type wanted) {
        Integer number = numbers.get(expression);
        if (number == null || wanted == SimpleType.NULL) {
            return expression;
        }
        ParameterValue value = values.get(number);
        return value != null ? value.as(wanted) : Literal.nullOf(inferred.computeIfAbsent(number, unused -> wanted));
    }
}
