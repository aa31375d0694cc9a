package dev.gluejdbc.remote.sql;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.optimizer.filter.MayHold;
import dev.gluejdbc.optimizer.tree.Terms;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Writes conditions so that a term which can fail meets no row that the query has excluded. Trino reorders the terms of an AND
 * and moves each as far down as it can, whether it can fail or not.
 */
final class Conditions {
    /** Trino moves no term that holds this below a join, and none that reads it as a column below its making. */
    static final String UNMOVABLE_TRUTH = "random() >= 0";

    /** TRY catches a {@code fail} only if it has a code of bad data, such as this of INVALID_FUNCTION_ARGUMENT. */
    private static final String CATCHABLE_FAILURE = "fail(7, ";

    private static final Pattern QUOTED_OR_FAILURE = Pattern.compile("'[^']*+'|\"[^\"]*+\"|\\bfail\\(");

    private final Steps steps;
    private final ColumnFactory factory;

    /** Computed by what can fail. Trino puts that in their place when it moves a term down. */
    private final Set<Column> fallible = new HashSet<>();

    Conditions(Steps steps, ColumnFactory factory) {
        this.steps = steps;
        this.factory = factory;
    }

    void noteDefinition(Column column, Expression definition) {
        if (canFail(definition)) {
            fallible.add(column);
        }
    }

    boolean canFail(Expression term) {
        return term.canFail() || Terms.readsAny(term, fallible);
    }

    /**
     * The same rows, for a FROM or a subquery that is about to compute these. It does so before its SELECT's WHERE, unless Trino
     * sees fit to move that, so what can fail needs the WHERE in an earlier step.
     */
    Select filteredBefore(Select select, List<Expression> computed) {
        return select.hasWhere() && computed.stream().anyMatch(Expression::canFail) ? steps.close(select) : select;
    }

    /**
     * Keeps Trino from offering a SELECT's expressions to the connector of a table with structs. It does so where they read both a
     * struct and a member, and a constant pattern comes back as plain text, on which its compiler crashes. Members are still pruned.
     */
    static Select apartFromScan(Select select, TableScan scan) {
        if (scan.output().stream().anyMatch(column -> column.type() instanceof StructType)) {
            select.addWhere(List.of(UNMOVABLE_TRUTH));
            select.advance(Select.Phase.FILTERED);
        }
        return select;
    }

    /**
     * The terms, of which those that can fail wait for the others.
     *
     * @param known SQL that holds for the rows, and that the terms which can fail must wait for too
     */
    List<String> write(List<Expression> terms, List<String> known, Function<Expression, String> sql) {
        List<String> written = new ArrayList<>();
        List<String> guards = new ArrayList<>(known);
        List<String> failing = new ArrayList<>();
        for (Expression term : terms) {
            String text =
                    MayHold.termOf(term).map(sql).map(Conditions::unlessItFails).orElseGet(() -> sql.apply(term));
            if (canFail(term)) {
                failing.add(text);
            } else {
                written.add(text);
                if (!term.isVolatile()) {
                    guards.add(text);
                }
            }
        }
        if (guards.isEmpty() && failing.size() > 1 && terms.stream().noneMatch(Expression::isVolatile)) {
            written.add(failing.get(0));
            guards.add(failing.remove(0));
        }
        if (guards.isEmpty() || failing.isEmpty()) {
            written.addAll(failing);
        } else {
            written.add("IF(" + String.join(" AND ", guards) + ", " + String.join(" AND ", failing) + ", false)");
        }
        return written;
    }

    /** Drops rows below a join for a term that has to wait at it. Those on which the term fails pass. */
    private static String unlessItFails(String term) {
        String catchable = QUOTED_OR_FAILURE
                .matcher(term)
                .replaceAll(match -> match.group().endsWith("(") ? CATCHABLE_FAILURE : "$0");
        return "coalesce(TRY(coalesce(" + catchable + ", false)), true)";
    }

    /**
     * Adds to the WHERE.
     *
     * @param unmovable columns below whose making Trino cannot move a term
     */
    Select filter(Select input, List<Expression> terms, Set<Column> unmovable) {
        if (terms.isEmpty()) {
            return input;
        }
        Expression predicate = And.of(terms);
        Select select = steps.reading(input, predicate.columns());
        List<String> known = List.of();
        if (select.lineage().excludesRows()
                && terms.stream().anyMatch(term -> canFail(term) && !Terms.readsAny(term, unmovable))) {
            Column reached = factory.create("reached", SimpleType.BOOLEAN);
            select.put(reached, new Value(UNMOVABLE_TRUTH, Value.Kind.ONCE));
            select = steps.close(select);
            known = List.of(select.sql(reached));
        }
        select.addWhere(write(terms, known, select::sql));
        if (predicate.isVolatile()) {
            select.advance(Select.Phase.FILTERED);
        }
        return select;
    }
}
