package dev.gluejdbc.plan;

import dev.gluejdbc.evaluation.ExpressionCondition;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.ColumnList;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.spi.Condition;
import dev.gluejdbc.spi.ScanRequest;
import dev.gluejdbc.spi.Scannable;
import dev.gluejdbc.type.Type;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Reads a table.
 *
 * @param columns one for each of the table's fields
 * @param filters deterministic terms, each over at least one of {@code columns} and nothing else
 * @param limit a hint; a {@link Limit} above enforces it
 */
public record TableScan(
        Scannable table, List<Column> columns, List<Column> output, List<Expression> filters, OptionalLong limit)
        implements Plan {
    public static TableScan of(Scannable table, ColumnFactory factory) {
        List<Column> columns = table.fields().stream()
                .map(field -> factory.create(field.name(), field.type()))
                .toList();
        return new TableScan(table, columns, columns, List.of(), OptionalLong.empty());
    }

    /** What to ask of the table. Its conditions are the filters, in the same order. */
    public ScanRequest request() {
        return request(Map.of());
    }

    /** The same, for a query that reads only some members of its structs. */
    public ScanRequest request(Map<Integer, Type> usedParts) {
        ColumnList fields = ColumnList.of(columns);
        List<Condition> conditions = filters.stream()
                .<Condition>map(filter -> new ExpressionCondition(filter, fields))
                .toList();
        return new ScanRequest(output.stream().map(fields::positionOf).toList(), conditions, limit, usedParts);
    }

    @Override
    public List<Plan> inputs() {
        return List.of();
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return this;
    }
}
