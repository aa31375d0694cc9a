package dev.gluejdbc.optimizer.filter;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Call;
import dev.gluejdbc.expression.Coalesce;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.ExpressionText;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.expression.Or;
import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.kernel.ScalarFunction;
import dev.gluejdbc.optimizer.tree.Terms;
import dev.gluejdbc.trino.ScalarTranslation;
import dev.gluejdbc.type.Form;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.LongVector;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds a weaker test of one side of a join for a term that has to stay at the join.
 *
 * <pre>
 * (a.x = 1 AND b.y = 2) OR (a.x = 3 AND b.y = 4)  =>  also a.x = 1 OR a.x = 3
 * CAST(a.day AS DATE) > '2020-01-01'              =>  also the same test, passing the rows for which it fails
 * a.n = b.n + 1                                   =>  also a.n = b.n + 1 with no check for overflow, which can be a hash key</pre>
 */
final class ImpliedFilter {
    private ImpliedFilter() {}

    /** A safe predicate over the columns that holds wherever the term does; TRUE if there is none. */
    static Expression of(Expression term, Set<Column> columns) {
        if (term.isVolatile()) {
            return Literal.TRUE;
        }
        if (Terms.readsOnly(term, columns)) {
            return term.canFail() ? asUncheckedKey(term).orElseGet(() -> unlessItFails(term)) : term;
        }
        if (term instanceof And || term instanceof Or) {
            return term.mapChildren(child -> of(child, columns));
        }
        return Literal.TRUE;
    }

    /** A sum that overflows equals no value of the other operand, so a row that this drops has not satisfied the term. */
    private static Optional<Expression> asUncheckedKey(Expression term) {
        return Terms.asKey(
                        term,
                        operand -> Terms.isSafe(operand) && !operand.columns().isEmpty(),
                        ImpliedFilter::isSafeButForItsSum)
                .map(key -> new Comparison(key.operator(), key.left(), unchecked((Call) key.right())));
    }

    private static boolean isSafeButForItsSum(Expression operand) {
        return operand instanceof Call call
                && Set.of("+", "-").contains(call.function().name())
                && call.type().isInteger()
                && call.type().form() == Form.LONG
                && call.function().parameters().equals(List.of(call.type(), call.type()))
                && call.arguments().stream().allMatch(Terms::isSafe);
    }

    private static Expression unchecked(Call sum) {
        long sign = sum.function().name().equals("+") ? 1 : -1;
        Kernel kernel = (arguments, result, count) -> {
            long[] left = ((LongVector) arguments[0]).values();
            long[] right = ((LongVector) arguments[1]).values();
            long[] sums = ((LongVector) result).values();
            for (int row = 0; row < count; row++) {
                sums[row] = left[row] + sign * right[row];
            }
        };
        return new Call(
                new ScalarFunction(
                                sign > 0 ? "unchecked_add" : "unchecked_subtract",
                                sum.function().parameters(),
                                sum.type(),
                                Set.of(),
                                constants -> kernel)
                        .translated(ScalarTranslation.of(sign > 0 ? "TRY({0} + {1})" : "TRY({0} - {1})")),
                sum.arguments());
    }

    /** Rows that it lets through wrongly meet the term itself later, which then fails only if they are still there. */
    private static Expression unlessItFails(Expression term) {
        List<Column> layout = List.copyOf(term.columns());
        String name = "may_hold[" + ExpressionText.of(term, column -> "$" + (layout.indexOf(column) + 1)) + "]";
        ScalarFunction function = new ScalarFunction(
                name,
                layout.stream().map(Column::type).toList(),
                SimpleType.BOOLEAN,
                Set.of(ScalarFunction.Trait.SEES_NULLS),
                constants -> kernel(term, layout));
        return new Call(function.translated(new MayHold(term, layout)), List.copyOf(layout));
    }

    private static Kernel kernel(Expression term, List<Column> layout) {
        Evaluator evaluator = Evaluator.of(new Coalesce(List.of(term, Literal.FALSE)), layout);
        return (arguments, result, count) -> {
            long[] passes = ((LongVector) result).values();
            try {
                LongVector truth = (LongVector) evaluator.flat(new Batch(count, arguments), null, count);
                System.arraycopy(truth.values(), 0, passes, 0, count);
            } catch (QueryException failure) {
                Arrays.fill(passes, 0, count, 1);
            }
        };
    }
}
