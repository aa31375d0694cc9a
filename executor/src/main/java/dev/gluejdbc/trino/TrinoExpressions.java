package dev.gluejdbc.trino;

import static dev.gluejdbc.type.SimpleType.UBIGINT;
import static java.util.stream.Collectors.joining;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Call;
import dev.gluejdbc.expression.Case;
import dev.gluejdbc.expression.Cast;
import dev.gluejdbc.expression.Coalesce;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.ExpressionText;
import dev.gluejdbc.expression.InList;
import dev.gluejdbc.expression.IsNull;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.expression.Member;
import dev.gluejdbc.expression.Not;
import dev.gluejdbc.expression.Or;
import dev.gluejdbc.kernel.ScalarFunction;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Writes an expression. */
public final class TrinoExpressions {
    private final Function<Column, String> columns;
    private final AtomicInteger variables;

    private TrinoExpressions(Function<Column, String> columns, AtomicInteger variables) {
        this.columns = columns;
        this.variables = variables;
    }

    /**
     * SQL that can be an operand without further parentheses.
     *
     * @param columns gives column references, which may be repeated and put inside lambdas; none is named like {@code _v1}
     * @throws Untranslatable if Trino cannot compute the same
     */
    public static String write(Expression expression, Function<Column, String> columns) {
        return new TrinoExpressions(columns, new AtomicInteger()).write(expression);
    }

    TrinoExpressions over(Function<Column, String> otherColumns) {
        return new TrinoExpressions(otherColumns, variables);
    }

    String variable() {
        return "_v" + variables.incrementAndGet();
    }

    /** What a refusal calls it. */
    static String describe(Expression expression) {
        if (expression instanceof Call call) {
            return WrittenNames.scalar(call.function().name(), call.function().parameters());
        }
        if (expression instanceof Cast cast) {
            return "the " + cast.function().name() + " of " + cast.input().type() + " to " + cast.type();
        }
        return "the expression " + ExpressionText.of(expression);
    }

    String write(Expression expression) {
        if (expression instanceof Column column) {
            TrinoTypes.check(column.type());
            return columns.apply(column);
        } else if (expression instanceof Literal literal) {
            return TrinoLiterals.of(literal.type(), literal.value());
        } else if (expression instanceof Call call) {
            return call(call, call.function());
        } else if (expression instanceof Cast cast) {
            return call(cast, cast.function());
        } else if (expression instanceof Comparison comparison) {
            return filled(comparison, call -> TrinoComparisons.compare(comparison.operator(), call));
        } else if (expression instanceof InList) {
            return filled(expression, TrinoComparisons::in);
        } else if (expression instanceof And) {
            return children("(", expression, " AND ", ")");
        } else if (expression instanceof Or) {
            return children("(", expression, " OR ", ")");
        } else if (expression instanceof Not not) {
            return not.input() instanceof IsNull isNull
                    ? children("(", isNull, "", " IS NOT NULL)")
                    : children("(NOT ", not, "", ")");
        } else if (expression instanceof IsNull) {
            return children("(", expression, "", " IS NULL)");
        } else if (expression instanceof Member member) {
            return write(member.input()) + "[" + (member.index() + 1) + "]";
        } else if (expression instanceof Case choice) {
            return choice(choice);
        }
        Coalesce coalesce = (Coalesce) expression;
        return children(coalesce.inputs().size() > 1 ? "coalesce(" : "(", coalesce, ", ", ")");
    }

    private String call(Expression call, ScalarFunction function) {
        if (!(function.translation().orElse(null) instanceof ScalarTranslation translation)) {
            throw Untranslatable.noTranslation(describe(call));
        }
        TrinoTypes.check(call.type());
        return filled(
                call,
                call.type() == UBIGINT && function.parameters().contains(UBIGINT)
                        ? unsigned(translation)
                        : translation);
    }

    /** Trino computes with bigints, so what overflows here may be negative there. */
    private static ScalarTranslation unsigned(ScalarTranslation signed) {
        return call -> "IF(%1$s < 0, %2$s, %1$s)"
                .formatted(
                        call.let(signed.template(call)),
                        call.fail("Overflow of a UBIGINT, which has 63 bits in Trino."));
    }

    private String filled(Expression expression, ScalarTranslation translation) {
        TrinoCall call = new TrinoCall(this, expression, expression.children());
        return call.fill(translation.template(call));
    }

    private String choice(Case choice) {
        if (choice.branches().isEmpty()) {
            return write(choice.otherwise());
        }
        return choice.branches().stream()
                .map(branch -> " WHEN " + write(branch.condition()) + " THEN " + write(branch.result()))
                .collect(joining("", "(CASE", " ELSE " + write(choice.otherwise()) + " END)"));
    }

    private String children(String opening, Expression parent, String separator, String closing) {
        return parent.children().stream().map(this::write).collect(joining(separator, opening, closing));
    }
}
