package dev.gluejdbc.spi;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * A guess at a scan's size. It steers the plan and never the answer, so it may come from a sample.
 *
 * @param columns by field index, for those of which something is known
 * @param counted the conditions whose effect is already in the figures, such as those that pruned partitions
 */
public record Estimate(double rows, Map<Integer, ColumnEstimate> columns, List<Condition> counted) {
    public record ColumnEstimate(ValueRange range, OptionalDouble distinct) {}

    public static Estimate ofRows(double rows) {
        return new Estimate(rows, Map.of(), List.of());
    }
}
