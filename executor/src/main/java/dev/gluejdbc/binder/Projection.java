package dev.gluejdbc.binder;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Project.Assignment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives columns to expressions, for the operators that take only columns. */
final class Projection {
    private final Plan input;
    private final ColumnFactory factory;
    private final Map<Expression, Column> columns = new HashMap<>();
    private final List<Assignment> added = new ArrayList<>();

    Projection(Plan input, ColumnFactory factory) {
        this.input = input;
        this.factory = factory;
        input.output().forEach(column -> columns.put(column, column));
    }

    /** A column of an enclosing query is copied like any other expression. */
    Column columnOf(Expression expression) {
        Column column = columns.get(expression);
        if (column == null) {
            column = factory.create(expression instanceof Column outer ? outer.name() : "value", expression.type());
            assign(column, expression);
        }
        return column;
    }

    void assign(Column column, Expression expression) {
        if (!column.equals(expression)) {
            added.add(new Assignment(column, expression));
            columns.putIfAbsent(expression, column);
        }
    }

    /** The input's columns and those given out. */
    Plan plan() {
        return Project.extend(input, List.copyOf(added));
    }
}
