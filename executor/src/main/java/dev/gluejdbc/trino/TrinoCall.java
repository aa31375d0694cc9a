package dev.gluejdbc.trino;

import dev.gluejdbc.expression.Call;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A call as its translation sees it, with its final operands. Every string here is a piece of a template. */
public final class TrinoCall {
    /** An operand up to this long is repeated, which Trino optimizes better than a lambda. */
    private static final int MAX_REPEATED_LENGTH = 400;

    private final TrinoExpressions writer;
    private final Expression whole;
    private final List<Expression> arguments;

    /** The arguments, and then those that the translation adds. */
    private final List<Operand> operands = new ArrayList<>();

    /** The operand for each argument that has been {@linkplain #measured measured}. A second would compute that argument again. */
    private final Map<Integer, String> lengths = new HashMap<>();

    private sealed interface Operand {}

    private record Value(Expression expression) implements Operand {}

    private record Step(String template, boolean isCostly) implements Operand {}

    TrinoCall(TrinoExpressions writer, Expression whole, List<Expression> arguments) {
        this.writer = writer;
        this.whole = whole;
        this.arguments = arguments;
        arguments.forEach(argument -> operands.add(new Value(argument)));
    }

    public int size() {
        return arguments.size();
    }

    public Expression argument(int position) {
        return arguments.get(position);
    }

    public Type type(int position) {
        return argument(position).type();
    }

    public Type result() {
        return whole.type();
    }

    /** The boxed value, if it is constant and not NULL. */
    public Optional<Object> constant(int position) {
        return argument(position) instanceof Literal literal ? Optional.ofNullable(literal.value()) : Optional.empty();
    }

    /** The boxed value of an operand without which there is no translation, such as "pattern". */
    public Object requireConstant(int position, String meaning) {
        return constant(position).orElseThrow(() -> refuse("needs a constant " + meaning + " in Trino"));
    }

    /** {@code {position}}. */
    public String operand(int position) {
        return "{" + position + "}";
    }

    /** One of our own expressions over an operand, such as a cast with our meaning. */
    public String operand(int position, UnaryOperator<Expression> around) {
        Column column = new Column(-1, "", type(position));
        return write(around.apply(column), Map.of(column, operand(position)));
    }

    /** Makes a part of an argument a further operand. */
    public String operand(Expression part) {
        operands.add(new Value(part));
        return operand(operands.size() - 1);
    }

    /** The microseconds in an INTERVAL that is an argument, if its function {@linkplain IntervalTranslation tells} them. */
    public Optional<String> measured(int position) {
        if (argument(position) instanceof Call maker
                && maker.function().translation().orElse(null) instanceof IntervalTranslation translation) {
            return Optional.of(lengths.computeIfAbsent(
                    position, unused -> let(translation.microseconds(this, maker.arguments()))));
        }
        return Optional.empty();
    }

    /** The length of any INTERVAL that is an argument, in which a month has 30 days. */
    public String microseconds(int position) {
        return measured(position).orElseGet(() -> TrinoIntervals.length(operand(position)));
    }

    public List<String> operands() {
        return IntStream.range(0, size()).mapToObj(this::operand).toList();
    }

    /** Makes an intermediate value a further operand, which may be repeated. It is computed outside any branch or lambda. */
    public String let(String template) {
        operands.add(new Step(template, /* isCostly= */ false));
        return operand(operands.size() - 1);
    }

    /** As {@link #let}, for what is too costly to compute twice, however short it is. */
    public String letOnce(String template) {
        operands.add(new Step(template, /* isCostly= */ true));
        return operand(operands.size() - 1);
    }

    /** A name for a lambda's parameter that hides no other. */
    public String variable() {
        return writer.variable();
    }

    /** Another expression, such as a lambda's body, whose columns are {@linkplain #operand operands} or {@linkplain #variable variables}. */
    public String write(Expression expression, Map<Column, String> columns) {
        return writer.over(column -> Objects.requireNonNull(columns.get(column)))
                .write(expression);
    }

    /** Trino's CAST to the type of the result. */
    public String asResult(String template) {
        return TrinoTypes.cast(template, result());
    }

    /** Fails the query with a message, in a branch that has the type of the result. */
    public String fail(String message) {
        return asResult("fail(" + TrinoLiterals.text(message) + ")");
    }

    /** The reason is a clause whose subject is the function, like {@code "counts graphemes, which Trino cannot"}. */
    public Untranslatable refuse(String why) {
        return new Untranslatable(TrinoExpressions.describe(whole) + " " + why);
    }

    /** The template with its operands. */
    String fill(String template) {
        int[] uses = new int[operands.size()];
        countUses(template, 1, uses);
        boolean hasLambda = template.contains("->");
        boolean hasTry = template.contains("TRY(");
        boolean hasSteps = false;
        for (int position = uses.length - 1; position >= 0; position--) {
            if (operands.get(position) instanceof Step step) {
                // A step that is repeated repeats its own operands.
                countUses(step.template, Math.min(uses[position], 2), uses);
                hasLambda |= step.template.contains("->");
                hasTry |= step.template.contains("TRY(");
                hasSteps = true;
            }
        }
        String[] texts = new String[uses.length];
        BitSet named = new BitSet();
        BitSet withLambdas = new BitSet();
        for (int position = 0; position < uses.length; position++) {
            if (uses[position] > 0 && operands.get(position) instanceof Value value) {
                texts[position] = writer.write(value.expression);
                if (!(value.expression instanceof Literal)) {
                    // A lambda would compute it for each element, or for none, and TRY would hide its own failure.
                    named.set(
                            position,
                            isTooLong(texts[position], uses[position])
                                    || ((uses[position] > 1 || hasLambda) && value.expression.isVolatile())
                                    || ((hasTry || hasLambda) && value.expression.canFail()));
                    withLambdas.set(position, texts[position].contains("->"));
                }
            }
        }
        if (hasLambda || hasSteps || !named.isEmpty()) {
            // Their lambdas must not end up inside another.
            named.or(withLambdas);
        }
        if (named.isEmpty() && !hasSteps) {
            return substituted(template, texts);
        }
        NamedValues names = new NamedValues(variable());
        named.stream().forEach(position -> texts[position] = names.input(texts[position]));
        for (int position = 0; position < uses.length; position++) {
            if (uses[position] > 0 && operands.get(position) instanceof Step step) {
                String sql = substituted(step.template, texts);
                texts[position] = step.isCostly || isTooLong(sql, uses[position]) ? names.step(sql) : sql;
            }
        }
        if (names.hasTooManySteps()) {
            throw refuse("takes too many steps in Trino's SQL");
        }
        return names.around(substituted(template, texts));
    }

    private static boolean isTooLong(String sql, int uses) {
        return uses > 1 && sql.length() > MAX_REPEATED_LENGTH;
    }

    private static String substituted(String template, String[] texts) {
        return Templates.fill(Templates.enclosed(template), operand -> texts[operand]);
    }

    private static void countUses(String template, int times, int[] uses) {
        Templates.fill(template, operand -> {
            uses[operand] += times;
            return "";
        });
    }
}
