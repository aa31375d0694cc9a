package dev.gluejdbc.vector;

import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.memory.WorkingMemory;
import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Lists and maps, as ranges of one vector of elements.
 *
 * <p>Between two resets the vector either {@linkplain #borrow borrows} someone's elements or appends to its own; never
 * both.
 */
public final class ListVector extends FlatVector {
    /** About how many times larger elements are as objects than in a vector. */
    public static final int BOXING_FACTOR = 4;

    private static final int MAX_ELEMENTS = 1 << 28;

    private final FlatVector own;
    private int used;
    private long usedBeforeReset;
    private FlatVector elements;
    /** If present, it stands in for the elements. */
    private @Nullable DeferredVector deferred;

    private int[] starts = {};
    private int[] lengths = {};

    ListVector(Type element) {
        own = FlatVector.of(element);
        elements = own;
    }

    /** The vector that the ranges refer to. Appending may replace its arrays. */
    public FlatVector elements() {
        return deferred == null ? elements : deferred.flat();
    }

    /** The same in the encoding in which they came. */
    public Vector encodedElements() {
        return deferred == null ? elements : deferred.asGiven();
    }

    public int[] starts() {
        return starts;
    }

    public int[] lengths() {
        return lengths;
    }

    /** The number of a row's elements; 0 if it is NULL. */
    public int sizeOf(int row) {
        return isNull(row) ? 0 : lengths[row];
    }

    @Override
    public void reset(int rows) {
        super.reset(rows);
        own.reset(0);
        elements = own;
        deferred = null;
        usedBeforeReset += used;
        used = 0;
    }

    @Override
    public void announceGrowthTo(LongConsumer listener) {
        super.announceGrowthTo(listener);
        own.announceGrowthTo(listener);
    }

    /** Refers to {@code others} until the next reset. The caller fills in the starts and lengths. */
    public void borrow(FlatVector others) {
        elements = others;
        deferred = null;
    }

    /** The same for elements that may be a dictionary. */
    public void borrow(DeferredVector others) {
        deferred = others;
    }

    /** Gives the row {@code length} new elements, and returns where in {@link #elements} the caller is to write them. */
    public int allocate(int row, int length) {
        starts[row] = used;
        lengths[row] = 0;
        return extend(row, length);
    }

    /** Adds elements to the row that was allocated last, for a writer that does not know the length beforehand. */
    public int extend(int row, long more) {
        if (more > MAX_ELEMENTS - used) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED, "The lists of one batch of rows exceed 268 million elements.");
        }
        int start = used;
        own.grow(start + (int) more);
        lengths[row] += (int) more;
        used += (int) more;
        return start;
    }

    @Override
    public int compare(int row, FlatVector other, int otherRow) {
        ListVector list = (ListVector) other;
        int order = 0;
        for (int index = 0; order == 0 && index < Math.min(lengths[row], list.lengths[otherRow]); index++) {
            order = elements().compareNullsLast(starts[row] + index, list.elements(), list.starts[otherRow] + index);
        }
        return order != 0 ? order : Integer.compare(lengths[row], list.lengths[otherRow]);
    }

    @Override
    public long hash(int row) {
        long hash = lengths[row];
        for (int index = 0; index < lengths[row]; index++) {
            hash = Hashing.combine(hash, elements().hashNullable(starts[row] + index));
        }
        return Hashing.of(hash);
    }

    @Override
    void resize(int rows) {
        starts = Arrays.copyOf(starts, rows);
        lengths = Arrays.copyOf(lengths, rows);
    }

    @Override
    Object box(int row) {
        WorkingMemory.requireRoom(BOXING_FACTOR * valueContentBytes(row));
        List<@Nullable Object> values = new ArrayList<>(lengths[row]);
        for (int index = 0; index < lengths[row]; index++) {
            Checkpoint.pass();
            values.add(elements().get(starts[row] + index));
        }
        return new Items(values);
    }

    @Override
    void unbox(int row, Object boxed) {
        List<@Nullable Object> values = ((Items) boxed).values();
        int start = allocate(row, values.size());
        for (int index = 0; index < values.size(); index++) {
            Checkpoint.pass();
            own.set(start + index, values.get(index));
        }
    }

    @Override
    void gatherValues(FlatVector source, int[] rows, int count) {
        ListVector from = (ListVector) source;
        elements = from.elements;
        deferred = from.deferred;
        for (int row = 0; row < count; row++) {
            starts[row] = from.starts[rows[row]];
            lengths[row] = from.lengths[rows[row]];
        }
    }

    @Override
    void copyValue(FlatVector source, int sourceRow, int row) {
        ListVector from = (ListVector) source;
        int length = from.lengths[sourceRow];
        int start = allocate(row, length);
        // The start of an empty list may lie anywhere.
        if (length > 0) {
            own.copyRange(from.elements(), from.starts[sourceRow], start, length);
        }
    }

    @Override
    void copyValues(FlatVector source, int sourceRow, int row, int count) {
        for (int offset = 0; offset < count; offset++) {
            copyValue(source, sourceRow + offset, row + offset);
        }
    }

    @Override
    long valueBytes() {
        return own.retainedBytes() + 2L * starts.length * Integer.BYTES;
    }

    @Override
    long valueContentBytes(int row) {
        long bytes = lengths[row] * elements.slotBytes();
        for (int index = 0; index < lengths[row]; index++) {
            bytes += elements().contentBytes(starts[row] + index);
        }
        return bytes;
    }

    @Override
    public long writtenBytes() {
        return (usedBeforeReset + used) * own.slotBytes() + own.writtenBytes();
    }
}
