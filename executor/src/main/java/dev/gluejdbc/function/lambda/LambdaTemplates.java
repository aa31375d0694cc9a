package dev.gluejdbc.function.lambda;

import dev.gluejdbc.expression.Call;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.function.nested.ListTemplates;
import dev.gluejdbc.kernel.ScalarFunction;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.type.SimpleType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The lambda functions in Trino's SQL, whose lambdas take no index. */
public final class LambdaTemplates {
    private final TrinoCall call;
    private final Closure closure;

    public LambdaTemplates(TrinoCall call, Closure closure) {
        this.call = call;
        this.closure = closure;
    }

    public String transform() {
        String element = call.variable();
        String index = call.variable();
        return reads(1)
                ? withIndex(element, index, body(element, index))
                : "transform({0}, %s -> %s)".formatted(element, body(element, index));
    }

    /** Trino's {@code flatten} passes over NULL. */
    public String filter() {
        String element = call.variable();
        String index = call.variable();
        return reads(1)
                ? "flatten(%s)"
                        .formatted(
                                withIndex(element, index, "IF(%s, ARRAY[%s])".formatted(body(element, index), element)))
                : "filter({0}, %s -> %s)".formatted(element, body(element, index));
    }

    /** Without an initial value, the subscript fails for an empty list, as we do. */
    public String reduce(boolean hasInitial) {
        String total = call.variable();
        String next = call.variable();
        String all = reads(2) ? call.let("zip({0}, %s)".formatted(ListTemplates.places("{0}"))) : "{0}";
        return "reduce(%1$s, %2$s, (%3$s, %4$s) -> %5$s, %3$s -> %3$s)"
                .formatted(
                        hasInitial ? all : "slice(%1$s, 2, cardinality(%1$s))".formatted(all),
                        call.asResult(hasInitial ? "{1}" : "{0}[1]"),
                        total,
                        next,
                        body(total, reads(2) ? next + "[1]" : next, next + "[2]"));
    }

    public String sort() {
        String left = call.variable();
        String right = call.variable();
        return "array_sort({0}, (%s, %s) -> CAST(%s AS integer))".formatted(left, right, body(left, right));
    }

    /** Only where Trino fails for the same values as we do, since any other failure would become a wrong NULL. */
    public String attempt() {
        String body = body();
        // TRY does not catch what a translation raises itself.
        if (!failsAlike(closure.body()) || body.contains("fail(")) {
            throw call.refuse(
                    "holds a cast or a function whose errors Trino cannot turn into the same NULLs. Write TRY_CAST or try_strptime instead, or guard the call with CASE");
        }
        return "TRY(" + body + ")";
    }

    private static boolean failsAlike(Expression expression) {
        boolean isOperator =
                expression instanceof Call inner && inner.function().name().matches("(try_)?athena_.*|\\W+");
        boolean mayDiffer =
                (expression instanceof Call inner && inner.function().has(ScalarFunction.Trait.CAN_FAIL))
                        || expression.children().stream().anyMatch(LambdaTemplates::mayBeTooLong);
        return (isOperator || !mayDiffer) && expression.children().stream().allMatch(LambdaTemplates::failsAlike);
    }

    /** Trino compares intervals by a count of microseconds, which can overflow. */
    private static boolean mayBeTooLong(Expression operand) {
        return operand.type() == SimpleType.INTERVAL && !(operand instanceof Literal);
    }

    private String withIndex(String element, String index, String result) {
        return "zip_with({0}, %s, (%s, %s) -> %s)".formatted(ListTemplates.places("{0}"), element, index, result);
    }

    private boolean reads(int parameter) {
        return closure.body().columns().contains(closure.layout().get(parameter));
    }

    /** The captured columns are the call's last operands. */
    private String body(String... parameters) {
        List<Column> layout = closure.layout();
        Map<Column, String> columns = new HashMap<>();
        for (int place = 0; place < layout.size(); place++) {
            columns.put(
                    layout.get(place),
                    place < parameters.length ? parameters[place] : call.operand(call.size() - layout.size() + place));
        }
        return call.write(closure.body(), columns);
    }
}
