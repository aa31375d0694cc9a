package dev.gluejdbc.execution.window;

import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.execution.rows.StoredColumn;
import dev.gluejdbc.plan.Frame;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.vector.DoubleVector;
import dev.gluejdbc.vector.Vector;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/**
 * {@code fill}, which puts a missing value on the line through its nearest known neighbours, or through the nearest two
 * on one side. The arguments are the value and the key, both as DOUBLE.
 */
final class Fill implements WindowKernel {
    private final SortedRows rows;
    private final StoredColumn values;
    private final StoredColumn keys;
    private final Lineup known;
    private final Frames partitions;
    private final DoubleVector result = new DoubleVector();

    private Fill(Window.Call call, SortedRows rows, Lineup known) {
        this.rows = rows;
        this.known = known;
        values = rows.column(call.arguments().get(0));
        keys = rows.column(call.arguments().get(1));
        partitions = new Frames(Frame.PARTITION, rows);
    }

    static Supplier<WindowKernel> prepare(
            Window.Call call, SortedRows rows, Reservation memory, Cancellation cancellation) {
        StoredColumn values = rows.column(call.arguments().get(0));
        StoredColumn keys = rows.column(call.arguments().get(1));
        IntPredicate isKnown = position ->
                Double.isFinite(read(values, rows, position)) && Double.isFinite(read(keys, rows, position));
        Lineup known = call.ownOrder().isEmpty()
                ? new WindowOrderLineup(rows, isKnown, memory, cancellation)
                : OwnOrderLineup.of(rows, call.ownOrder(), isKnown, memory, cancellation);
        return () -> new Fill(call, rows, known.fork());
    }

    @Override
    public Vector evaluate(int first, int count) {
        partitions.find(first, count);
        result.reset(count);
        for (int row = 0; row < count; row++) {
            int size = known.size(partitions, row);
            double key = read(keys, rows, first + row);
            if (size == 0 || !Double.isFinite(key)) {
                result.setNull(row);
                continue;
            }
            int index = Math.max(0, Math.min(size - 2, known.countBefore(partitions, row, first + row) - 1));
            int one = known.positionAt(partitions, row, index);
            int other = known.positionAt(partitions, row, Math.min(size - 1, index + 1));
            double run = read(keys, rows, other) - read(keys, rows, one);
            double share = run == 0 ? 0 : (key - read(keys, rows, one)) / run;
            result.values()[row] = read(values, rows, one) * (1 - share) + read(values, rows, other) * share;
        }
        return result;
    }

    /** NaN for NULL. */
    private static double read(StoredColumn column, SortedRows rows, int position) {
        int address = rows.address(position);
        return column.isNull(address)
                ? Double.NaN
                : ((DoubleVector) column.vectorAt(address)).values()[RowStore.offsetOf(address)];
    }
}
