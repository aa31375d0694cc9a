package dev.gluejdbc.vector;

import static dev.gluejdbc.function.Signature.LIST;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.INTERVAL;

import dev.gluejdbc.memory.MemoryAccount;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One slot per row. What a NULL row's slot holds is unspecified.
 *
 * <p>To fill one, {@link #reset} it and then write each row once. Arrays fetched before a reset may be stale after it.
 */
public abstract sealed class FlatVector implements Vector
        permits LongVector, DoubleVector, WideVector, BytesVector, ListVector, StructVector, VariantVector {
    private static final boolean[] NO_MASK = {};

    private boolean[] mask = NO_MASK;
    private boolean hasNulls;
    private int capacity;
    private @Nullable LongConsumer growth;

    /** An empty vector; {@link #reset} gives it room. */
    public static FlatVector of(Type type) {
        return switch (type.form()) {
            case LONG -> new LongVector();
            case DOUBLE -> new DoubleVector();
            case WIDE -> new WideVector();
            case INTERVAL -> new IntervalVector();
            case BYTES -> new BytesVector();
            case LIST -> new ListVector(type instanceof MapType map ? map.entry() : ((ListType) type).element());
            case STRUCT -> type instanceof StructType struct ? new StructVector(struct.types()) : new VariantVector();
        };
    }

    /** A vector of the given boxed values. */
    public static FlatVector of(Type type, List<? extends @Nullable Object> values) {
        FlatVector vector = of(type);
        vector.reset(values.size());
        for (int row = 0; row < values.size(); row++) {
            vector.set(row, values.get(row));
        }
        return vector;
    }

    /** Forgets the content and makes room for {@code rows} rows, none of them NULL. */
    public void reset(int rows) {
        if (hasNulls) {
            Arrays.fill(mask, false);
            hasNulls = false;
        }
        grow(rows);
    }

    /** Makes room for {@code rows} rows and keeps the content. */
    public final void grow(int rows) {
        if (rows > capacity) {
            // A struct's members announce their own slots.
            long slot = this instanceof StructVector ? 1 : slotBytes();
            int larger = (int) Math.min(Integer.MAX_VALUE, grown(capacity * slot, rows * slot) / slot);

            resize(larger);
            capacity = larger;
            if (hasNulls || mask.length > 0) {
                mask = Arrays.copyOf(mask, capacity);
            }
        }
    }

    /** From now on tells the listener how many more bytes it needs before it, or a vector within it, grows. The listener may refuse by throwing. */
    public void announceGrowthTo(LongConsumer listener) {
        growth = listener;
    }

    /** Announces and returns the bytes that an array is to have next: twice as many, so that filling it takes linear time. */
    final long grown(long bytes, long needed) {
        long larger = Math.max(needed, Math.min(MemoryAccount.MAX_ARRAY_BYTES, 2 * bytes));
        announce(larger - bytes);
        // Many vectors have no listener, and are reserved only once they are filled.
        MemoryAccount.requireArrayFits(larger);
        return larger;
    }

    final void announce(long bytes) {
        if (growth != null) {
            growth.accept(bytes);
        }
    }

    /** True at each NULL row; absent when no row is NULL. */
    public final boolean @Nullable [] nulls() {
        return hasNulls ? mask : null;
    }

    /** The mask, for a producer that marks NULLs in bulk. */
    public final boolean[] writableNulls() {
        if (mask.length < capacity) {
            mask = new boolean[capacity];
        }
        hasNulls = true;
        return mask;
    }

    @Override
    public final boolean isNull(int row) {
        return hasNulls && mask[row];
    }

    public final void setNull(int row) {
        writableNulls()[row] = true;
    }

    /** Marks as NULL, besides the rows that already are, those that are NULL in {@code other}. */
    public final void addNulls(FlatVector other, int count) {
        if (other.hasNulls) {
            boolean[] own = writableNulls();
            boolean[] others = other.mask;
            for (int row = 0; row < count; row++) {
                own[row] |= others[row];
            }
        }
    }

    @Override
    public final @Nullable Object get(int row) {
        return isNull(row) ? null : box(row);
    }

    public final void set(int row, @Nullable Object boxed) {
        if (boxed == null) {
            setNull(row);
        } else {
            unbox(row, boxed);
        }
    }

    /** Becomes the listed rows of {@code source}. Strings are shared, and last only as long as the source's. */
    public final void gather(FlatVector source, int[] rows, int count) {
        reset(count);
        gatherValues(source, rows, count);
        if (source.hasNulls) {
            boolean[] own = writableNulls();
            boolean[] others = source.mask;
            boolean any = false;
            for (int row = 0; row < count; row++) {
                own[row] = others[rows[row]];
                any |= own[row];
            }
            hasNulls = any;
        }
    }

    /** As {@link #gather}, but a negative row stands for NULL. */
    public final void gatherOrNull(FlatVector source, int[] rows, int count) {
        int least = 0;
        int greatest = -1;
        for (int row = 0; row < count; row++) {
            least = Math.min(least, rows[row]);
            greatest = Math.max(greatest, rows[row]);
        }
        if (greatest < 0) {
            reset(count);
        } else if (least < 0) {
            gather(
                    source,
                    Arrays.stream(rows, 0, count).map(row -> Math.max(row, 0)).toArray(),
                    count);
        } else {
            gather(source, rows, count);
        }
        for (int row = 0; least < 0 && row < count; row++) {
            if (rows[row] < 0) {
                setNull(row);
            }
        }
    }

    /** Copies the first {@code count} rows of {@code source} to the listed rows, whatever those held. */
    public final void scatter(FlatVector source, int[] rows, int count) {
        scatterValues(source, rows, count);
        if (hasNulls || source.hasNulls) {
            boolean[] own = writableNulls();
            for (int row = 0; row < count; row++) {
                own[rows[row]] = source.isNull(row);
            }
        }
    }

    /** Copies {@code count} consecutive rows, strings included. */
    public final void copyRange(FlatVector source, int sourceRow, int row, int count) {
        if (!source.hasNulls) {
            copyValues(source, sourceRow, row, count);
        } else if (this instanceof ListVector || this instanceof StructVector || this instanceof VariantVector) {
            for (int offset = 0; offset < count; offset++) {
                copy(source, sourceRow + offset, row + offset);
            }
        } else {
            copyValues(source, sourceRow, row, count);
            copyNulls(source.mask, sourceRow, row, count);
        }
    }

    private void copyNulls(boolean[] nulls, int sourceRow, int row, int count) {
        for (int offset = 0; offset < count; offset++) {
            if (nulls[sourceRow + offset]) {
                System.arraycopy(nulls, sourceRow, writableNulls(), row, count);
                return;
            }
        }
    }

    /** Copies one row, strings included. */
    public final void copy(FlatVector source, int sourceRow, int row) {
        if (source.isNull(sourceRow)) {
            setNull(row);
        } else {
            copyValue(source, sourceRow, row);
        }
    }

    /** Lets a row be written again. The strings and elements that it had stay as garbage until the next reset. */
    public void forget(int row) {
        if (hasNulls) {
            mask[row] = false;
        }
    }

    /** Whether a value can take more than its slot. */
    public final boolean hasContent() {
        return !(this instanceof LongVector || this instanceof DoubleVector || this instanceof WideVector);
    }

    /** The content that has been written to it since it was made, over all resets. What it borrows does not count. */
    public long writtenBytes() {
        return 0;
    }

    @Override
    public long totalContentBytes(int count) {
        return hasContent() ? Vector.super.totalContentBytes(count) : 0;
    }

    @Override
    public final long contentBytes(int row) {
        return isNull(row) ? 0 : valueContentBytes(row);
    }

    long valueContentBytes(int row) {
        return 0;
    }

    @Override
    public long slotBytes() {
        return Long.BYTES + 1;
    }

    /** The heap that this vector's own arrays take. */
    public final long retainedBytes() {
        return mask.length + valueBytes();
    }

    /** Compares two values, neither NULL, in SQL's order. */
    public abstract int compare(int row, FlatVector other, int otherRow);

    /** Equal for values that {@link #compare} as equal. The row is not NULL. */
    public abstract long hash(int row);

    /** Compares values inside a nested one, where NULL equals NULL and is the greatest. */
    public final int compareNullsLast(int row, FlatVector other, int otherRow) {
        return isNull(row) || other.isNull(otherRow)
                ? Boolean.compare(isNull(row), other.isNull(otherRow))
                : compare(row, other, otherRow);
    }

    public final long hashNullable(int row) {
        return isNull(row) ? Hashing.NULL : hash(row);
    }

    abstract void resize(int rows);

    abstract Object box(int row);

    abstract void unbox(int row, Object boxed);

    abstract void gatherValues(FlatVector source, int[] rows, int count);

    void scatterValues(FlatVector source, int[] rows, int count) {
        for (int row = 0; row < count; row++) {
            if (!source.isNull(row)) {
                copyValue(source, row, rows[row]);
            }
        }
    }

    abstract void copyValue(FlatVector source, int sourceRow, int row);

    abstract void copyValues(FlatVector source, int sourceRow, int row, int count);

    abstract long valueBytes();
}
