package dev.gluejdbc.binder;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.function.Casts;
import dev.gluejdbc.function.Coercions;
import dev.gluejdbc.function.FunctionRegistry;
import dev.gluejdbc.function.lambda.Closure;
import dev.gluejdbc.grammar.ExpressionSyntax.Parameter;
import dev.gluejdbc.grammar.ExpressionSyntax.Relationship;
import dev.gluejdbc.grammar.Position;
import dev.gluejdbc.kernel.AggregateFunction;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Settings;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Applies the rules for casts and overloads in one statement's time zone, and gives their failures a position. */
final class Typing {
    private final FunctionRegistry functions = FunctionRegistry.builtIn();
    private final QueryContext context;
    private final Parameters parameters;
    private final ZoneId zone;
    private final Map<Closure, Integer> closures = new HashMap<>();

    Typing(QueryContext context, Parameters parameters) {
        this.parameters = parameters;
        this.context = context;
        this.zone = context.setting(Settings.TIME_ZONE);
    }

    static Comparison.Operator operator(Relationship relationship) {
        return Comparison.Operator.valueOf(relationship.name());
    }

    Literal parameter(Parameter parameter) {
        return parameters.bind(parameter);
    }

    /** A cast that the query asks for. */
    Expression convert(Expression given, Type type, boolean lenient, Position position) {
        Expression input = parameters.settle(given, type);
        return Errors.locating(
                position, () -> lenient ? Casts.tryCast(input, type, zone) : Casts.cast(input, type, zone));
    }

    /** A cast that the place of an expression implies. */
    Expression cast(Expression given, Type type, Position position) {
        Expression input = parameters.settle(given, type);
        return input.type().equals(type) ? input : Errors.locating(position, () -> Coercions.coerce(input, type, zone));
    }

    Type commonType(List<Expression> values, String construct, Position position) {
        return Errors.locating(position, () -> Coercions.commonType(values, construct));
    }

    /** The alternative results of a CASE or the like, all of one type. */
    List<Expression> unify(List<Expression> values, String construct, Position position) {
        return castAll(values, commonType(values, construct, position), position);
    }

    /** The values in the type in which they are compared, either only for {@code equality} or for order too. */
    List<Expression> comparable(List<Expression> values, boolean equality, Position position) {
        return castAll(values, Errors.locating(position, () -> Coercions.comparisonType(values, equality)), position);
    }

    Comparison compare(Comparison.Operator operator, Expression left, Expression right, Position position) {
        boolean equality = operator.holds(-1) == operator.holds(1);
        List<Expression> operands = comparable(List.of(left, right), equality, position);
        return new Comparison(operator, operands.get(0), operands.get(1));
    }

    Expression call(String name, List<Expression> arguments, Position position) {
        return Errors.locating(position, () -> functions.call(name, settled(name, arguments), context));
    }

    /** The boxed result of a function of constants. */
    @Nullable
    Object compute(String name, Position position, Literal... arguments) {
        Expression call = call(name, List.of(arguments), position);
        return Errors.locating(position, () -> Evaluator.constant(call)).value();
    }

    /** Functions are told apart by their names, so one that holds a closure has this in its name. */
    int numberOf(Closure closure) {
        return closures.computeIfAbsent(closure, unused -> closures.size() + 1);
    }

    static boolean hasMembers(Type type) {
        return type instanceof StructType
                || type instanceof MapType
                || type == SimpleType.JSON
                || type == SimpleType.VARIANT
                || type == SimpleType.NULL;
    }

    /** {@code owner.name}. */
    Expression member(Expression owner, String name, Position position) {
        if (hasMembers(owner.type())) {
            return subscript(owner, Literal.of(name), position);
        }
        throw Errors.at(
                position,
                SqlState.TYPE_MISMATCH,
                "A value of type %s has no field \"%s\": it is no struct or map.".formatted(owner.type(), name));
    }

    /** {@code owner[index]}. */
    Expression subscript(Expression owner, Expression index, Position position) {
        Type type = owner.type();
        if (type == SimpleType.NULL && index.type() == SimpleType.VARCHAR) {
            return owner;
        }
        if (type == SimpleType.VARIANT) {
            return call(
                    "variant_extract",
                    List.of(owner, index.type().isInteger() ? cast(index, SimpleType.UINTEGER, position) : index),
                    position);
        }
        String function = type instanceof StructType
                ? "struct_extract"
                : type instanceof MapType
                        ? "map_extract_value"
                        : type == SimpleType.JSON ? "json_extract" : "list_extract";
        return call(function, List.of(owner, index), position);
    }

    boolean isAggregate(String name) {
        return functions.isAggregate(name);
    }

    AggregateFunction aggregate(String name, List<Expression> arguments, Position position) {
        return Errors.locating(position, () -> functions.aggregate(name, settled(name, arguments)));
    }

    /** The arguments, with each parameter as the function would want it. */
    private List<Expression> settled(String function, List<Expression> arguments) {
        if (arguments.stream().noneMatch(parameters::contains)) {
            return arguments;
        }
        List<Type> types = functions.likelyTypes(function, arguments);
        // An overload for decimals names no precision, so another argument must lend one.
        Type open =
                types.stream().filter(DecimalType.class::isInstance).findFirst().orElse(SimpleType.NULL);
        return IntStream.range(0, types.size())
                .mapToObj(index -> parameters.settle(
                        arguments.get(index), types.get(index) == SimpleType.NULL ? open : types.get(index)))
                .toList();
    }

    private List<Expression> castAll(List<Expression> values, Type type, Position position) {
        return values.stream().map(value -> cast(value, type, position)).toList();
    }
}
