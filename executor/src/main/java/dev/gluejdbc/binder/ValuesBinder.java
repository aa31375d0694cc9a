package dev.gluejdbc.binder;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.grammar.ExpressionSyntax;
import dev.gluejdbc.grammar.ExpressionSyntax.ColumnName;
import dev.gluejdbc.grammar.QueryBody.ValuesList;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Project.Assignment;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.plan.UnionAll;
import dev.gluejdbc.plan.Values;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Binds a VALUES list. */
final class ValuesBinder {
    private final Environment environment;
    private final Block block = new Block(FromColumns.NONE);
    private final ExpressionBinder expressions;

    ValuesBinder(Environment environment) {
        this.environment = environment;
        this.expressions = new ExpressionBinder(new Scope(environment, block, Clause.VALUES));
    }

    /** Each column gets the common type of its cells. */
    Query bind(ValuesList values) {
        List<List<Expression>> rows = bindRows(values, expressions::bind);
        List<Type> types = IntStream.range(0, rows.get(0).size())
                .mapToObj(index -> environment.typing().commonType(cellsOf(rows, index), "VALUES", values.position()))
                .toList();
        return plan(values, rows, types);
    }

    /** An integer in the first row keeps its type, as one after a NULL does, instead of taking that of the next. */
    private static List<Expression> cellsOf(List<List<Expression>> rows, int index) {
        Stream<Expression> before =
                rows.get(0).get(index).type().isInteger() ? Stream.of(Literal.nullOf(SimpleType.NULL)) : Stream.empty();
        return Stream.concat(before, rows.stream().map(row -> row.get(index))).toList();
    }

    /** For INSERT: each cell is cast straight to its column's type, and DEFAULT is NULL. */
    Query bindAs(ValuesList values, List<Type> types) {
        return plan(
                values,
                bindRows(values, cell -> isDefault(cell) ? Literal.nullOf(SimpleType.NULL) : expressions.bind(cell)),
                types);
    }

    private static boolean isDefault(ExpressionSyntax cell) {
        return cell instanceof ColumnName word && Names.same(word.name().toString(), "default");
    }

    private List<List<Expression>> bindRows(ValuesList values, Function<ExpressionSyntax, Expression> bindCell) {
        int width = values.rows().get(0).size();
        List<List<Expression>> rows = new ArrayList<>();
        for (List<ExpressionSyntax> row : values.rows()) {
            if (row.size() != width) {
                throw Errors.at(
                        row.get(0).position(),
                        SqlState.SYNTAX_ERROR,
                        "This row of VALUES has %d values, but the first has %d.".formatted(row.size(), width));
            }
            rows.add(row.stream().map(bindCell).toList());
        }
        return rows;
    }

    private Query plan(ValuesList values, List<List<Expression>> uncast, List<Type> types) {
        List<List<Expression>> rows = new ArrayList<>();
        for (List<Expression> row : uncast) {
            List<ExpressionSyntax> cells = values.rows().get(rows.size());
            rows.add(IntStream.range(0, types.size())
                    .mapToObj(index -> environment
                            .typing()
                            .cast(
                                    row.get(index),
                                    types.get(index),
                                    cells.get(index).position()))
                    .toList());
        }
        List<Column> output = IntStream.range(0, types.size())
                .mapToObj(index -> environment.columns().create("col" + index, types.get(index)))
                .toList();
        Plan plan = rows.stream().flatMap(List::stream).anyMatch(block.deferred()::isUsedBy)
                ? new UnionAll(output, rows.stream().map(this::selectOf).toList())
                : new Values(output, List.copyOf(rows));
        return new Query(plan, output, output.stream().map(Column::name).toList());
    }

    /** A subquery needs a row to be joined to. */
    private UnionAll.Branch selectOf(List<Expression> row) {
        List<Assignment> assignments = row.stream()
                .map(cell -> new Assignment(environment.columns().create("value", cell.type()), cell))
                .toList();
        Project select = new Project(block.deferred().attach(Values.ONE_EMPTY_ROW, row), assignments);
        return new UnionAll.Branch(select, select.output());
    }
}
