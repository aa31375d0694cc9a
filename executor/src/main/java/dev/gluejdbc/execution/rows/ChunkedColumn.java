package dev.gluejdbc.execution.rows;

import dev.gluejdbc.type.Form;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.Dictionary;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import dev.gluejdbc.vector.Prefetch;
import dev.gluejdbc.vector.Vector;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** One column of a {@link RowStore}. */
final class ChunkedColumn implements StoredColumn {
    /** A dictionary is a copy, and its readers keep something for each entry, so only a small column gets one. */
    private static final int MAX_DICTIONARY_CHUNKS = 128;

    private static final long MAX_DICTIONARY_BYTES = 16 << 20;

    private static final long MAX_REPEATED_BYTES = 4 << 20;

    private final Type type;
    /** By chunk, and then the vector behind {@link RowStore#nullAddress}. */
    private final FlatVector[] vectors;

    private final long[][] longs;
    private final boolean hasNulls;
    private final int[] chunkSizes;
    private final LongPredicate mayCopy;

    private volatile @Nullable Dictionary dictionary;

    /** How many more values are to be gathered before a dictionary has paid for itself; null if there is never to be one. */
    private final @Nullable AtomicLong untilDictionary;

    /** @param mayCopy is asked for the bytes of a dictionary */
    ChunkedColumn(Type type, List<Chunk> chunks, int index, LongPredicate mayCopy) {
        this.mayCopy = mayCopy;
        this.type = type;
        vectors = new FlatVector[chunks.size() + 1];
        Arrays.setAll(
                vectors,
                chunk -> chunk < chunks.size()
                        ? chunks.get(chunk).column(index)
                        : FlatVector.of(type, Collections.singletonList(null)));
        longs = new long[type.form() == Form.LONG ? vectors.length : 0][];
        Arrays.setAll(longs, chunk -> ((LongVector) vectors[chunk]).values());
        hasNulls = chunks.stream().anyMatch(chunk -> chunk.column(index).nulls() != null);
        dictionary = chunks.size() == 1 && type.form() == Form.BYTES
                ? new Dictionary(vectors[0], chunks.get(0).size())
                : null;
        chunkSizes = chunks.stream().mapToInt(Chunk::size).toArray();
        boolean isSmallText = type.form() == Form.BYTES
                && chunks.size() > 1
                && chunks.size() <= MAX_DICTIONARY_CHUNKS
                && retainedBytes() <= MAX_DICTIONARY_BYTES;
        untilDictionary = isSmallText ? new AtomicLong(RowStore.address(chunks.size(), 0)) : null;
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public boolean hasNulls() {
        return hasNulls;
    }

    @Override
    public FlatVector vectorAt(int address) {
        return vectors[RowStore.chunkOf(address)];
    }

    /** The strings of a small store that is read again and again, such as a dimension table, become a dictionary with the addresses as ids. */
    @Override
    public Vector gather(int[] addresses, int count, boolean padded, FlatVector buffer) {
        Dictionary entries = padded ? null : dictionaryAfter(count);
        if (entries != null) {
            return new DictionaryVector(entries, addresses);
        }
        if (type.isNested() && borrow(addresses, count, buffer)) {
            return buffer;
        }
        return copy(addresses, count, padded, buffer);
    }

    /** A new vector of the values at the addresses. */
    FlatVector copy(int[] addresses) {
        return copy(addresses, addresses.length, false, FlatVector.of(type));
    }

    private FlatVector copy(int[] addresses, int count, boolean padded, FlatVector buffer) {
        buffer.reset(count);
        if (buffer instanceof LongVector target) {
            gatherLongs(addresses, count, target.values());
            if (hasNulls || padded) {
                gatherNulls(addresses, count, buffer);
            }
        } else {
            if (buffer instanceof BytesVector strings) {
                long bytes = fetchStrings(addresses, count);
                if (bytes > MAX_REPEATED_BYTES) {
                    return copyEachOnce(addresses, count, strings);
                }
                strings.makeRoom(bytes);
            }
            for (int row = 0; row < count; row++) {
                buffer.copy(vectorAt(addresses[row]), RowStore.offsetOf(addresses[row]), row);
            }
        }
        return buffer;
    }

    /** If all values lie in one chunk, refers to its elements, so that a long list is not copied for each row that it is joined to. */
    private boolean borrow(int[] addresses, int count, FlatVector buffer) {
        int padding = chunkSizes.length;
        int chunk = padding;
        int[] offsets = new int[count];
        for (int row = 0; row < count; row++) {
            int own = RowStore.chunkOf(addresses[row]);
            if (own != padding && chunk != padding && own != chunk) {
                return false;
            }
            chunk = Math.min(chunk, own);
            offsets[row] = own == padding ? -1 : RowStore.offsetOf(addresses[row]);
        }
        buffer.gatherOrNull(vectors[chunk], offsets, count);
        return true;
    }

    private @Nullable Dictionary dictionaryAfter(int gathered) {
        if (dictionary == null && untilDictionary != null) {
            long before = untilDictionary.getAndAdd(-gathered);
            // Just one worker crosses zero, and the others copy strings meanwhile.
            if (before >= 0 && before < gathered && mayCopy.test(retainedBytes())) {
                dictionary = concatenate();
            }
        }
        return dictionary;
    }

    private long retainedBytes() {
        return Arrays.stream(vectors).mapToLong(FlatVector::retainedBytes).sum();
    }

    private Dictionary concatenate() {
        int last = chunkSizes.length - 1;
        int size = RowStore.address(last, 0) + chunkSizes[last];
        FlatVector all = FlatVector.of(type);
        all.reset(size);
        for (int chunk = 0; chunk <= last; chunk++) {
            all.copyRange(vectors[chunk], 0, RowStore.address(chunk, 0), chunkSizes[chunk]);
            for (int gap = chunkSizes[chunk]; chunk < last && gap < Batch.MAX_ROWS; gap++) {
                all.setNull(RowStore.address(chunk, gap));
            }
        }
        return new Dictionary(all, size);
    }

    /** Returns the bytes that they take. It loads a byte of each in a loop whose cache misses overlap, unlike those of copying. */
    private long fetchStrings(int[] addresses, int count) {
        long total = 0;
        long sum = 0;
        for (int row = 0; row < count; row++) {
            BytesVector strings = (BytesVector) vectorAt(addresses[row]);
            int offset = RowStore.offsetOf(addresses[row]);
            if (!strings.isNull(offset) && strings.lengths()[offset] > 0) {
                total += strings.lengths()[offset];
                sum += strings.data()[strings.starts()[offset]];
            }
        }
        Prefetch.keep(sum);
        return total;
    }

    /** A join may repeat a long string in every row. */
    private FlatVector copyEachOnce(int[] addresses, int count, BytesVector strings) {
        Map<Integer, Integer> firstRows = new HashMap<>();
        for (int row = 0; row < count; row++) {
            Integer first = firstRows.putIfAbsent(addresses[row], row);
            if (first == null || strings.isNull(first)) {
                strings.copy(vectorAt(addresses[row]), RowStore.offsetOf(addresses[row]), row);
            } else {
                strings.repeat(first, row);
            }
        }
        return strings;
    }

    private void gatherLongs(int[] addresses, int count, long[] target) {
        for (int row = 0; row < count; row++) {
            target[row] = longs[RowStore.chunkOf(addresses[row])][RowStore.offsetOf(addresses[row])];
        }
    }

    private void gatherNulls(int[] addresses, int count, FlatVector target) {
        for (int row = 0; row < count; row++) {
            if (isNull(addresses[row])) {
                target.setNull(row);
            }
        }
    }
}
