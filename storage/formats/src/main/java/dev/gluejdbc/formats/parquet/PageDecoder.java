package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.formats.Buffers;
import dev.gluejdbc.formats.FileErrors;
import dev.gluejdbc.formats.Selection;
import dev.gluejdbc.formats.codec.Codec;
import dev.gluejdbc.type.Form;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.Dictionary;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import dev.gluejdbc.vector.Vector;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** Decodes one data page at a time, of whichever file, with buffers that it keeps from each to the next. */
final class PageDecoder {
    /** A batch of the widest values, its NULL mask and its ids. */
    private static final int VECTOR_BYTES = Batch.MAX_ROWS * (2 * Long.BYTES + 1 + Integer.BYTES);

    private final Buffers buffers;
    private final Presence presence;
    private final HybridRuns idRuns;
    private final PlainRewriter rewriter;
    private final int[] ids = new int[Batch.MAX_ROWS];
    private byte[] buffer = {};
    private Form form = Form.LONG;
    private FlatVector flat = new LongVector();
    private long dictionaryBytes;

    /** The rows of a page that is ready, numbered from its start. Valid until the next page is loaded. */
    @FunctionalInterface
    interface Rows {
        Vector read(Selection rows);
    }

    PageDecoder(Buffers buffers) {
        this.buffers = buffers;
        buffers.reserve(VECTOR_BYTES);
        presence = new Presence(buffers);
        idRuns = new HybridRuns(buffers);
        rewriter = new PlainRewriter(buffers);
    }

    /** Consumers may keep a dictionary, so unlike a data page it gets arrays of its own. */
    ChunkDictionary loadDictionary(Page page, LeafColumn column, Codec codec) {
        int size = page.values();
        boolean isPlain = page.encoding() == Encoding.PLAIN || page.encoding() == Encoding.PLAIN_DICTIONARY;
        if (!isPlain || size > (long) page.plainBytes() * Byte.SIZE) {
            throw FileErrors.corrupt("a dictionary's header is impossible");
        }
        boolean borrowsPage = column.type().form() == Form.BYTES;
        long needed = (borrowsPage ? page.plainBytes() : 0) + 2L * Long.BYTES * size;
        if (needed > dictionaryBytes) {
            buffers.reserve(needed - dictionaryBytes);
            dictionaryBytes = needed;
        }
        byte[] target = borrowsPage ? new byte[Math.addExact(page.plainBytes(), ByteCursor.PADDING)] : bufferFor(page);
        PlainValues plain = rewriter.rewrite(column, Encoding.PLAIN, page.decompress(codec, target), size);
        FlatVector entries = FlatVector.of(column.type());
        if (size > 0) {
            column.decoder().decode(plain, Selection.range(0, size), entries);
        }
        return new ChunkDictionary(column.type(), new Dictionary(entries, size));
    }

    Rows load(Page page, LeafColumn column, Codec codec, @Nullable ChunkDictionary dictionary) {
        ByteCursor input = page.decompress(codec, bufferFor(page));
        int values = page.readLevels(input, column.optional(), presence);
        if (values == 0) {
            Vector nulls = DictionaryVector.constant(column.type(), null);
            return rows -> nulls;
        }
        boolean hasNulls = values < page.values();
        if (page.encoding() == Encoding.RLE_DICTIONARY || page.encoding() == Encoding.PLAIN_DICTIONARY) {
            if (dictionary == null) {
                throw FileErrors.corrupt("a page refers to a dictionary that is missing");
            }
            idRuns.index(input, input.readByte(), values);
            return rows -> readIds(dictionary, rows, hasNulls);
        }
        if (form != column.type().form()) {
            form = column.type().form();
            flat = FlatVector.of(column.type());
        }
        PlainValues plain = rewriter.rewrite(column, page.encoding(), input, values);
        return rows -> readPlain(column.decoder(), plain, rows, hasNulls);
    }

    private byte[] bufferFor(Page page) {
        buffer = buffers.atLeast(buffer, (long) page.plainBytes() + ByteCursor.PADDING);
        return buffer;
    }

    private Vector readPlain(ValueDecoder decoder, PlainValues plain, Selection rows, boolean hasNulls) {
        decoder.decode(plain, hasNulls ? presence.valuesOf(rows) : rows, flat);
        if (hasNulls) {
            presence.markNulls(rows, flat.writableNulls());
        }
        return flat;
    }

    private Vector readIds(ChunkDictionary dictionary, Selection rows, boolean hasNulls) {
        idRuns.read(hasNulls ? presence.valuesOf(rows) : rows, ids);
        dictionary.check(ids, rows.count());
        if (hasNulls) {
            presence.replaceNulls(rows, ids, dictionary.nullId());
        }
        return new DictionaryVector(dictionary.current(), ids);
    }
}
