package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.formats.ColumnMatching;
import dev.gluejdbc.formats.Conversion;
import dev.gluejdbc.spi.Estimate;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.ValueRange;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.ValueOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** Guesses at a table's columns from the footers of some of its files. */
public final class ParquetEstimates {
    /** Enough to tell a sorted column from a shuffled one, however large the file. */
    private static final int MAX_ROW_GROUPS_PER_FILE = 16;

    private static final int MAX_ROW_GROUPS_COMPARED = 64;

    private static final int DICTIONARY_HEADER_BYTES = 16;
    private static final int TYPICAL_STRING_BYTES = 12;
    private static final int BISECTIONS = 40;

    private ParquetEstimates() {}

    /** What one row group shows of a column. A count that is not known is NaN. */
    private record Sample(int rows, ValueRange range, double distinct) {}

    /**
     * The ranges and distinct counts of the fields that the files have, matched by name.
     *
     * @param totalRows how many rows the caller reckons the whole scan to have
     */
    public static Estimate of(List<ParquetFooter> footers, List<Field> fields, double totalRows) {
        Map<Integer, List<Sample>> samples = new HashMap<>();
        for (ParquetFooter footer : footers) {
            int[] columns = ColumnMatching.BY_NAME.match(fields, footer.fields());
            for (int field = 0; field < columns.length; field++) {
                if (columns[field] != ColumnMatching.MISSING) {
                    samples.computeIfAbsent(field, absent -> new ArrayList<>())
                            .addAll(sample(
                                    footer, columns[field], fields.get(field).type()));
                }
            }
        }
        Map<Integer, Estimate.ColumnEstimate> estimates = new HashMap<>();
        samples.forEach((field, ofField) -> {
            if (!ofField.isEmpty()) {
                estimates.put(field, combine(ofField, totalRows));
            }
        });
        return new Estimate(totalRows, estimates, List.of());
    }

    /** Whether any two of the row groups have no value of the field in common, so that a set of values may rule one out. */
    public static boolean isClustered(List<ParquetFooter> footers, Field field) {
        List<ValueRange> ranges = new ArrayList<>();
        for (ParquetFooter footer : footers) {
            int column = ColumnMatching.BY_NAME.match(List.of(field), footer.fields())[0];
            if (column != ColumnMatching.MISSING) {
                sample(footer, column, field.type()).forEach(sample -> ranges.add(sample.range()));
            }
        }
        return ranges.stream()
                .limit(MAX_ROW_GROUPS_COMPARED)
                .anyMatch(low -> ranges.stream().anyMatch(high -> isBelow(low, high)));
    }

    private static List<Sample> sample(ParquetFooter footer, int column, Type type) {
        List<Sample> samples = new ArrayList<>();
        if (!(Projection.of(footer.shape(column), type, type) instanceof LeafColumn leaf)) {
            return samples;
        }
        int count = Math.min(footer.rowGroups(), MAX_ROW_GROUPS_PER_FILE);
        try {
            Conversion conversion = new Conversion(leaf.type(), type);
            for (int index = 0; index < count; index++) {
                // The first and the last are always among them, as they bound a sorted column.
                int rowGroup = (int) ((footer.rowGroups() - 1L) * index / Math.max(1, count - 1));
                if (footer.rows(rowGroup) > 0) {
                    ChunkMetadata chunk = footer.chunk(rowGroup, leaf);
                    ValueRange range = chunk.statistics().range();
                    samples.add(new Sample(chunk.rows(), conversion.apply(range), distinct(chunk, range)));
                }
            }
        } catch (QueryException unreadable) {
            // It is for the scan to report, and only if the query uses the column.
            return List.of();
        }
        return samples;
    }

    private static double distinct(ChunkMetadata chunk, ValueRange range) {
        OptionalLong recorded = chunk.statistics().distinct();
        if (recorded.isPresent()) {
            return (double) recorded.getAsLong();
        }
        if (chunk.dictionaryBytes() == 0) {
            return Double.NaN;
        }
        double entryBytes = chunk.column().width();
        if (entryBytes == 0) {
            entryBytes = Integer.BYTES
                    + (range.min() instanceof Bytes min && range.max() instanceof Bytes max
                            ? (min.array().length + max.array().length) / 2.0
                            : TYPICAL_STRING_BYTES);
        }
        return Math.max(1, Math.min(chunk.rows(), (chunk.dictionaryBytes() - DICTIONARY_HEADER_BYTES) / entryBytes));
    }

    private static Estimate.ColumnEstimate combine(List<Sample> samples, double totalRows) {
        ValueRange range =
                samples.stream().map(Sample::range).reduce(ValueRange::union).orElseThrow();
        double rows = samples.stream().mapToDouble(Sample::rows).sum();
        // A writer gives up on a dictionary when there are many values, so the groups that have one are no fair sample.
        List<Sample> counted = samples.stream()
                .filter(sample -> !Double.isNaN(sample.distinct()))
                .toList();
        double countedRows = counted.stream().mapToDouble(Sample::rows).sum();
        if (countedRows < rows / 2) {
            return new Estimate.ColumnEstimate(range, OptionalDouble.empty());
        }
        double sum = counted.stream().mapToDouble(Sample::distinct).sum();
        double distinct = areApart(samples)
                ? sum * totalRows / countedRows
                : seenAmong(totalRows, population(sum / counted.size(), countedRows / counted.size()));
        if (range.min() instanceof Long min && range.max() instanceof Long max && !areApart(samples)) {
            distinct = Math.min(distinct, max.doubleValue() - min.doubleValue() + 1);
        }
        return new Estimate.ColumnEstimate(range, OptionalDouble.of(Math.max(1, Math.min(distinct, totalRows))));
    }

    /** Whether each row group has values of its own, as in a sorted column. */
    private static boolean areApart(List<Sample> samples) {
        int apart = 0;
        for (int index = 1; index < samples.size(); index++) {
            ValueRange previous = samples.get(index - 1).range();
            ValueRange next = samples.get(index).range();
            apart += isBelow(previous, next) || isBelow(next, previous) ? 1 : 0;
        }
        return apart > 0 && 2 * apart >= samples.size();
    }

    private static boolean isBelow(ValueRange low, ValueRange high) {
        Object lowStart = low.min();
        Object lowEnd = low.max();
        Object highStart = high.min();
        return lowStart != null
                && lowEnd != null
                && highStart != null
                && ValueOrder.compare(lowEnd, highStart) <= 0
                && ValueOrder.compare(lowStart, highStart) < 0;
    }

    /** How many equally likely values there must be for so many to be seen among so many rows. */
    private static double population(double seen, double rows) {
        double low = seen;
        double high = Long.MAX_VALUE;
        for (int step = 0; step < BISECTIONS; step++) {
            double middle = Math.sqrt(low * high);
            if (seenAmong(rows, middle) < seen) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return high;
    }

    private static double seenAmong(double rows, double population) {
        return -population * Math.expm1(-rows / population);
    }
}
