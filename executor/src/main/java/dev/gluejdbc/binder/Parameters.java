package dev.gluejdbc.binder;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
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
    private final Map<Integer, Literal> values;
    private final boolean mayLackValues;
    private final IdentityHashMap<Expression, Integer> standIns = new IdentityHashMap<>();
    private final Map<Integer, Type> inferred = new HashMap<>();

    private Parameters(Map<Integer, Literal> values, boolean mayLackValues) {
        this.values = values;
        this.mayLackValues = mayLackValues;
    }

    public static Parameters of(Map<Integer, Literal> values) {
        return new Parameters(values, false);
    }

    public static Parameters forDescription(Map<Integer, Literal> values) {
        return new Parameters(values, true);
    }

    /** The types that their places have given to parameters without a value. */
    public Map<Integer, Type> inferredTypes() {
        return Map.copyOf(inferred);
    }

    /** Whether binding has met a parameter without a value, which may be why it failed. */
    public boolean hasGuessed() {
        return !standIns.isEmpty();
    }

    Literal bind(Parameter parameter) {
        int number = parameter.number();
        Literal value = values.get(number);
        if (value != null) {
            return value;
        }
        if (!mayLackValues) {
            throw Errors.at(
                    parameter.position(),
                    SqlState.MISSING_PARAMETER,
                    "Parameter %d has no value. Set it on a PreparedStatement.".formatted(number));
        }
        Literal standIn = Literal.nullOf(inferred.getOrDefault(number, SimpleType.NULL));
        standIns.put(standIn, number);
        return standIn;
    }

    boolean isUntyped(Expression expression) {
        return expression.type() == SimpleType.NULL && standIns.containsKey(expression);
    }

    /** The expression, or if it stands in for a parameter of no type yet, a NULL of the wanted one. */
    Expression settle(Expression expression, Type wanted) {
        if (!isUntyped(expression) || wanted == SimpleType.NULL) {
            return expression;
        }
        inferred.putIfAbsent(standIns.get(expression), wanted);
        return Literal.nullOf(wanted);
    }
}
