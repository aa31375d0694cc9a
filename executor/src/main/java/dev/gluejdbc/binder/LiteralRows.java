package dev.gluejdbc.binder;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.grammar.ExpressionSyntax;
import dev.gluejdbc.grammar.ExpressionSyntax.Conversion;
import dev.gluejdbc.grammar.Position;
import dev.gluejdbc.memory.WorkingMemory;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Rows of VALUES that hold only literals, on their way to a batch. Each cast runs once for a column, not once for a cell. */
record LiteralRows(List<List<Cell>> rows) {
    /** {@code declared} is the type of a literal such as {@code DATE '2024-02-29'}. */
    record Cell(Literal value, @Nullable Type declared) {
        /** What stands for it when its column's type is chosen. */
        Expression typed() {
            return declared == null ? value : Literal.nullOf(declared);
        }
    }

    private record Route(Type written, @Nullable Type declared) {}

    /** Empty if any cell is more than a literal. */
    static Optional<LiteralRows> of(List<List<ExpressionSyntax>> syntax) {
        List<List<Cell>> rows = new ArrayList<>();
        for (List<ExpressionSyntax> row : syntax) {
            List<Cell> cells = new ArrayList<>(row.size());
            for (ExpressionSyntax cell : row) {
                Conversion cast = cell instanceof Conversion conversion && !conversion.lenient() ? conversion : null;
                Literal value = ExpressionBinder.literal(cast == null ? cell : cast.input());
                if (value == null) {
                    return Optional.empty();
                }
                cells.add(new Cell(value, cast == null ? null : Binder.bindType(cast.type())));
            }
            rows.add(cells);
        }
        return Optional.of(new LiteralRows(rows));
    }

    List<List<Expression>> typed() {
        return rows.stream().map(row -> row.stream().map(Cell::typed).toList()).toList();
    }

    /** Empty if a cast fails, which is an error only once the query reads that cell. */
    Optional<Batch> toBatch(List<Type> types, Typing typing, Position position) {
        FlatVector[] columns = new FlatVector[types.size()];
        try {
            for (int index = 0; index < columns.length; index++) {
                int column = index;
                columns[column] = WorkingMemory.briefly(() -> column(column, types.get(column), typing, position));
            }
        } catch (QueryException failure) {
            return Optional.empty();
        }
        return Optional.of(new Batch(rows.size(), columns));
    }

    private FlatVector column(int column, Type type, Typing typing, Position position) {
        Map<Route, List<Integer>> routes = new HashMap<>();
        for (int row = 0; row < rows.size(); row++) {
            Cell cell = rows.get(row).get(column);
            routes.computeIfAbsent(new Route(cell.value.type(), cell.declared), route -> new ArrayList<>())
                    .add(row);
        }
        FlatVector result = FlatVector.of(type);
        result.reset(rows.size());
        routes.forEach((route, members) -> {
            FlatVector written = FlatVector.of(
                    route.written,
                    members.stream()
                            .map(row -> rows.get(row).get(column).value.value())
                            .toList());
            Column input = new Column(0, "value", route.written);
            Expression declared =
                    route.declared == null ? input : typing.convert(input, route.declared, false, position);
            FlatVector cast = Evaluator.of(typing.cast(declared, type, position), List.of(input))
                    .flat(new Batch(members.size(), written), null, members.size());
            for (int index = 0; index < members.size(); index++) {
                result.set(members.get(index), cast.get(index));
            }
        });
        return result;
    }
}
