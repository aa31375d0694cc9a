package dev.gluejdbc.glue.iceberg;

import dev.gluejdbc.spi.ValueRange;
import dev.gluejdbc.type.Type;
import java.util.Map;
import org.apache.iceberg.ContentFile;
import org.jspecify.annotations.Nullable;

/** What a file's entry and its partition say about the values of each field. */
final class Statistics {
    private static final ValueRange ALL_NULL = ValueRange.of(null);

    private final ValueRange[] ranges;

    private Statistics(ValueRange[] ranges) {
        this.ranges = ranges;
    }

    static Statistics of(ContentFile<?> file, Partitions partition, Columns columns) {
        ValueRange[] ranges = new ValueRange[columns.fields().size()];
        for (int field = 0; field < ranges.length; field++) {
            ValueRange recorded = recorded(
                    file,
                    columns.schema().columns().get(field).fieldId(),
                    columns.fields().get(field).type());
            ValueRange implied = partition.rangeOf(field);
            ValueRange both = Values.intersection(recorded, implied);
            // Where the two contradict each other, neither is a reason to leave the file out.
            boolean contradict = !both.mayHaveValues() && !both.mayHaveNulls();
            ranges[field] = contradict || both.equals(ValueRange.UNKNOWN) ? ValueRange.UNKNOWN : both;
        }
        return new Statistics(ranges);
    }

    ValueRange rangeOf(int field) {
        return field < ranges.length ? ranges[field] : ValueRange.UNKNOWN;
    }

    /** For a field with this id that is in no struct, list or map. */
    static ValueRange recorded(ContentFile<?> file, int id, Type type) {
        if (!type.isScalar()) {
            return ValueRange.UNKNOWN;
        }
        Long nulls = find(file.nullValueCounts(), id);
        Long nans = find(file.nanValueCounts(), id);
        if (nulls != null && nulls > 0 && nulls == file.recordCount()) {
            return ALL_NULL;
        }
        return Values.range(
                type,
                find(file.lowerBounds(), id),
                find(file.upperBounds(), id),
                nulls == null || nulls != 0,
                nans == null || nans != 0);
    }

    private static <T> @Nullable T find(@Nullable Map<Integer, T> byId, int id) {
        return byId == null ? null : byId.get(id);
    }
}
