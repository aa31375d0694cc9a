package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.kernel.Accumulator;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.ListVector;
import java.util.List;
import java.util.function.LongConsumer;

/** Keeps every value of the first argument. */
final class ListAccumulator implements Accumulator {
    /** Writes the result of a group that has values. They are the listed rows, in the order in which they came. */
    @FunctionalInterface
    interface Finisher {
        void finish(FlatVector values, int[] rows, FlatVector result, int row);
    }

    private final GroupedRows rows;
    private final Finisher finisher;
    private final boolean keepsNulls;

    /** One that skips NULLs. */
    ListAccumulator(Type type, Finisher finisher) {
        this(type, false, finisher);
    }

    /** The aggregate {@code list}, which alone keeps NULLs too. */
    static ListAccumulator ofList(Type element) {
        return new ListAccumulator(element, true, (values, rows, result, row) -> {
            ListVector lists = (ListVector) result;
            int start = lists.allocate(row, rows.length);
            for (int index = 0; index < rows.length; index++) {
                lists.elements().copy(values, rows[index], start + index);
            }
        });
    }

    private ListAccumulator(Type type, boolean keepsNulls, Finisher finisher) {
        this.keepsNulls = keepsNulls;
        rows = new GroupedRows(List.of(type));
        this.finisher = finisher;
    }

    @Override
    public void ensureGroups(int count) {
        rows.ensureGroups(count);
    }

    @Override
    public void add(int[] groups, FlatVector[] arguments, int count) {
        for (int row = 0; row < count; row++) {
            if (keepsNulls || !arguments[0].isNull(row)) {
                rows.append(groups[row], arguments, row);
            }
        }
    }

    @Override
    public void merge(int[] groups, Accumulator other, int[] otherGroups, int count) {
        for (int index = 0; index < count; index++) {
            rows.appendAll(groups[index], ((ListAccumulator) other).rows, otherGroups[index]);
        }
    }

    @Override
    public void finish(int firstGroup, int count, FlatVector result) {
        for (int row = 0; row < count; row++) {
            if (rows.sizeOf(firstGroup + row) == 0) {
                result.setNull(row);
            } else {
                finisher.finish(rows.columns()[0], rows.rowsOf(firstGroup + row), result, row);
            }
        }
    }

    @Override
    public void announceGrowthTo(LongConsumer listener) {
        rows.announceGrowthTo(listener);
    }

    @Override
    public long retainedBytes() {
        return rows.retainedBytes();
    }
}
