package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.type.Form;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Gatherer;
import dev.gluejdbc.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts a batch of wide rows into smaller ones, for a step whose memory would otherwise be 2,048 times a row's. */
public final class Slicer implements Operator {
    private static final int MAX_BYTES = 4 << 20;

    private final List<Type> types;
    private final long fixedRowBytes;

    /** The columns whose strings and elements count. */
    private final int[] measured;

    private Gatherer @Nullable [] gatherers;
    private @Nullable Batch input;
    private int position;

    private Slicer(List<Type> types, long fixedRowBytes, int[] measured) {
        this.types = types;
        this.fixedRowBytes = fixedRowBytes;
        this.measured = measured;
    }

    /** For a step that copies the rows, in which a constant takes its whole size in each. */
    public static Slicer beforeCopying(List<Type> types) {
        Set<Form> unbounded = Set.of(Form.BYTES, Form.LIST, Form.STRUCT);
        return new Slicer(
                types,
                slotBytes(types),
                IntStream.range(0, types.size())
                        .filter(column -> unbounded.contains(types.get(column).form()))
                        .toArray());
    }

    /** The way to a step that computes columns of these types, which leads through a slicer if they are many. */
    public static Downstream beforeComputing(List<Type> computed, List<Type> input, Downstream step) {
        long rowBytes = slotBytes(computed);
        return rowBytes * Batch.MAX_ROWS <= MAX_BYTES
                ? step
                : step.through(() -> new Slicer(input, rowBytes, new int[0]));
    }

    private static long slotBytes(List<Type> types) {
        return types.stream().mapToLong(type -> FlatVector.of(type).slotBytes()).sum();
    }

    @Override
    public void accept(Batch batch) {
        input = batch;
        position = 0;
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = input;
        if (batch == null || (position == 0 && fits(batch))) {
            input = null;
            return batch;
        }
        int start = position;
        long bytes = 0;
        while (position < batch.size() && bytes < MAX_BYTES) {
            bytes += fixedRowBytes;
            for (int column : measured) {
                bytes += contentBytes(batch.column(column), position);
            }
            position++;
        }
        if (position == batch.size()) {
            input = null;
        }
        return gather(batch, IntStream.range(start, position).toArray());
    }

    private boolean fits(Batch batch) {
        long bytes = fixedRowBytes * batch.size();
        for (int column : measured) {
            bytes += totalContentBytes(batch.column(column), batch.size());
        }
        return bytes <= MAX_BYTES;
    }

    /** Nearly every batch fits, so plain strings get a loop of their own. */
    private static long totalContentBytes(Vector vector, int count) {
        long bytes = 0;
        if (vector instanceof BytesVector strings && strings.nulls() == null) {
            int[] lengths = strings.lengths();
            for (int row = 0; row < count; row++) {
                bytes += lengths[row];
            }
        } else {
            for (int row = 0; row < count; row++) {
                bytes += contentBytes(vector, row);
            }
        }
        return bytes;
    }

    private static long contentBytes(Vector vector, int row) {
        return vector instanceof DictionaryVector encoded
                ? encoded.dictionary().values().contentBytes(encoded.ids()[row])
                : ((FlatVector) vector).contentBytes(row);
    }

    private Batch gather(Batch batch, int[] rows) {
        Gatherer[] own = gatherers == null ? Gatherer.of(types) : gatherers;
        gatherers = own;
        Vector[] columns = new Vector[own.length];
        Arrays.setAll(columns, column -> own[column].gather(batch.column(column), rows, rows.length));
        return new Batch(rows.length, columns);
    }
}
