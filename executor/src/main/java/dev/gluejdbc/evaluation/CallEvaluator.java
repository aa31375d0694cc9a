package dev.gluejdbc.evaluation;

import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.kernel.Apart;
import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.kernel.ScalarFunction;
import dev.gluejdbc.type.Form;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Gatherer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a function's kernel, and keeps NULLs away from kernels that do not expect them. */
final class CallEvaluator extends Evaluator {
    private final Evaluator[] inputs;
    private final String name;
    private final Kernel kernel;
    private final boolean seesNulls;
    private final boolean runsOverNullSlots;
    private final FlatVector[] arguments;
    private final Gatherer[] gatherers;
    private final FlatVector result;
    private final FlatVector partial;
    private final Scratch scratch;

    CallEvaluator(ScalarFunction function, List<Expression> expressions, Evaluator[] inputs, EvaluatorBuffers buffers) {
        this.inputs = inputs;
        name = function.name();
        scratch = buffers.scratch();
        kernel = function.kernels()
                .create(expressions.stream().map(CallEvaluator::constantOf).toList());
        seesNulls = function.has(ScalarFunction.Trait.SEES_NULLS);
        runsOverNullSlots = !function.has(ScalarFunction.Trait.CAN_FAIL)
                && isPrimitive(function.result())
                && function.parameters().stream().allMatch(CallEvaluator::isPrimitive);
        arguments = new FlatVector[inputs.length];
        gatherers = expressions.stream()
                .map(argument -> buffers.gatherer(argument.type()))
                .toArray(Gatherer[]::new);
        result = buffers.vector(function.result());
        partial = buffers.vector(function.result());
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        result.reset(count);
        for (int index = 0; index < inputs.length; index++) {
            arguments[index] = inputs[index].flat(batch, rows, count);
            if (!seesNulls) {
                result.addNulls(arguments[index], count);
            }
        }
        Checkpoint.pass();
        boolean[] nulls = result.nulls();
        if (nulls == null || runsOverNullSlots) {
            apply(result, count);
        } else if (!kernel.tryOverNullSlots(arguments, result, count)) {
            applyToPresentRows(nulls, count);
        }
        return result;
    }

    private void applyToPresentRows(boolean[] nulls, int count) {
        int[] present = scratch.atLeast(count);
        int presentCount = 0;
        for (int row = 0; row < count; row++) {
            present[presentCount] = row;
            presentCount += nulls[row] ? 0 : 1;
        }
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = gatherers[index].gatherFlat(arguments[index], present, presentCount);
        }
        partial.reset(presentCount);
        apply(partial, presentCount);
        result.scatter(partial, present, presentCount);
    }

    private void apply(FlatVector target, int count) {
        try {
            Apart.run(() -> kernel.apply(arguments, target, count));
        } catch (QueryException failure) {
            // Only the innermost function is named.
            throw failure.isOutOfMemory() && failure.getCause() == null
                    ? new QueryException(
                            failure.state(),
                            "%s It ran out in the result of %s."
                                    .formatted(failure.getMessage(), name.replaceFirst("#.*", "")),
                            failure)
                    : failure;
        }
    }

    private static Optional<Object> constantOf(Expression argument) {
        return argument instanceof Literal literal ? Optional.ofNullable(literal.value()) : Optional.empty();
    }

    private static boolean isPrimitive(Type type) {
        return type.form() == Form.LONG || type.form() == Form.DOUBLE;
    }
}
