package dev.gluejdbc.binder;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.expression.Member;
import dev.gluejdbc.grammar.ExpressionSyntax;
import dev.gluejdbc.grammar.ExpressionSyntax.FunctionCall;
import dev.gluejdbc.grammar.ExpressionSyntax.NamedArgument;
import dev.gluejdbc.grammar.Position;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Binds a call of unnest within an expression. It takes apart lists into rows, and then structs into columns. */
final class UnnestBinder {
    /** One column of the result, with its name if it was a struct's field. */
    record Result(Optional<String> field, Expression value) {}

    private final Scope scope;
    private boolean keepsParentNames;

    UnnestBinder(Scope scope) {
        this.scope = scope;
    }

    static boolean isUnnest(FunctionCall call) {
        return (call.name().equals("unnest") || call.name().equals("unlist"))
                && !call.distinct()
                && call.filter().isEmpty();
    }

    /** For a call that is not a whole item of the select list, and so has room for only one column. */
    Expression bindValue(List<ExpressionSyntax> arguments, Position position) {
        List<Result> results = bindAll(arguments, position);
        if (results.size() != 1 || results.get(0).field.isPresent()) {
            throw Errors.at(
                    position,
                    SqlState.SYNTAX_ERROR,
                    "unnest of a struct gives columns, so it must be a whole item of the select list.");
        }
        return results.get(0).value;
    }

    List<Result> bindAll(List<ExpressionSyntax> arguments, Position position) {
        if (!scope.clause().allowsUnnest()) {
            throw scope.clause().refuseUnnest(position);
        }
        if (arguments.isEmpty()) {
            throw Errors.at(position, SqlState.UNDEFINED_FUNCTION, "unnest takes a list or a struct.");
        }
        Expression value = bindInput(arguments.get(0), position);
        long depth = depth(arguments.subList(1, arguments.size()));
        int levels = 0;
        for (Type type = value.type(); levels < depth && type instanceof ListType list; type = list.element()) {
            levels++;
        }
        for (int level = levels - 1; level >= 0; level--) {
            value = scope.block()
                    .unnests()
                    .add(value, level, scope.environment().columns());
        }
        List<Result> results = new ArrayList<>();
        spread(new Result(Optional.empty(), value), depth - levels, position, results);
        return results;
    }

    private Expression bindInput(ExpressionSyntax syntax, Position position) {
        Expression input = new ExpressionBinder(scope).bindRepeated(syntax);
        Block block = scope.block();
        if (block.unnests().isUsedBy(block.deferred().sources(input)) && !(input.type() instanceof StructType)) {
            throw Errors.unsupported(position, "unnest within unnest is not supported. Pass recursive := true.");
        }
        if (input.type() == SimpleType.NULL) {
            return Literal.nullOf(new ListType(SimpleType.NULL));
        }
        if (input.type() instanceof ListType || input.type() instanceof StructType) {
            return input;
        }
        throw Errors.at(
                position,
                SqlState.TYPE_MISMATCH,
                "unnest takes a list or a struct, not %s.%s"
                        .formatted(input.type(), input.type() instanceof MapType ? " Pass map_entries(m)." : ""));
    }

    /** How many levels of lists and structs the options ask to take apart. */
    private long depth(List<ExpressionSyntax> options) {
        boolean recursive = false;
        long limit = 0;
        for (ExpressionSyntax option : options) {
            if (option instanceof NamedArgument named && Names.same(named.name(), "recursive")) {
                recursive = valueOf(named, SimpleType.BOOLEAN) != 0;
            } else if (option instanceof NamedArgument named && Names.same(named.name(), "keep_parent_names")) {
                keepsParentNames = valueOf(named, SimpleType.BOOLEAN) != 0;
            } else if (option instanceof NamedArgument named && Names.same(named.name(), "max_depth")) {
                limit = valueOf(named, SimpleType.BIGINT);
                if (limit < 1) {
                    throw Errors.at(option.position(), SqlState.INVALID_ARGUMENT, "max_depth must be at least 1.");
                }
            } else {
                throw Errors.at(
                        option.position(),
                        SqlState.UNDEFINED_FUNCTION,
                        "unnest takes one value, and the options recursive, max_depth and keep_parent_names.");
            }
        }
        return limit > 0 ? limit : recursive ? Long.MAX_VALUE : 1;
    }

    private long valueOf(NamedArgument option, Type type) {
        Environment environment = scope.environment();
        Expression cast = environment
                .typing()
                .cast(ExpressionBinder.constant(option.value(), environment, option.name()), type, option.position());
        if (Errors.locating(option.position(), () -> Evaluator.constant(cast)).value() instanceof Long value) {
            return value;
        }
        throw Errors.at(option.position(), SqlState.INVALID_ARGUMENT, option.name() + " cannot be NULL.");
    }

    private void spread(Result result, long depth, Position position, List<Result> results) {
        if (depth > 0 && result.value.type() instanceof StructType) {
            for (Member member : Member.allOf(result.value)) {
                String parent = result.field
                        .filter(name -> keepsParentNames)
                        .map(name -> name + ".")
                        .orElse("");
                spread(new Result(Optional.of(parent + member.name()), member), depth - 1, position, results);
            }
        } else {
            Effort effort = scope.environment().effort();
            effort.spend(effort.partsOf(result.value), position);
            results.add(result);
        }
    }
}
