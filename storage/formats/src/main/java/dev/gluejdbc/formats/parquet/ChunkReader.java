package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.formats.ColumnReader;
import dev.gluejdbc.formats.FileErrors;
import dev.gluejdbc.formats.Selection;
import dev.gluejdbc.formats.codec.Codec;
import dev.gluejdbc.vector.Vector;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Walks the pages of one column chunk. It reads every header, but decompresses only what is asked for. */
final class ChunkReader implements ColumnReader {
    private final ChunkMetadata chunk;
    private final ByteCursor input;
    private final PageDecoder decoder;
    private @Nullable Page dictionaryPage;
    private @Nullable ChunkDictionary dictionary;
    private @Nullable Page page;
    private PageDecoder.@Nullable Rows loaded;
    private int pageStart;
    private int pageEnd;

    ChunkReader(ChunkMetadata chunk, ByteSlice bytes, PageDecoder decoder) {
        this.chunk = chunk;
        this.decoder = decoder;
        input = new ByteCursor(bytes);
    }

    @Override
    public int seek(int row) {
        while (row >= pageEnd) {
            Page next = new Page(input, chunk);
            if (next.isDictionary()) {
                if (page != null || dictionaryPage != null) {
                    throw FileErrors.corrupt("a dictionary is not its column's first page");
                }
                dictionaryPage = next;
            } else if (next.isData()) {
                if (next.values() > chunk.rows() - pageEnd) {
                    throw FileErrors.corrupt("a column has more values than its row group has rows");
                }
                page = next;
                loaded = null;
                pageStart = pageEnd;
                pageEnd += next.values();
            }
        }
        return pageEnd;
    }

    @Override
    public void load() {
        rows();
    }

    @Override
    public Vector read(Selection rows) {
        return rows().read(rows.from(pageStart));
    }

    private PageDecoder.Rows rows() {
        if (loaded == null) {
            Codec codec = chunk.codec();
            if (dictionary == null && dictionaryPage != null) {
                dictionary = decoder.loadDictionary(dictionaryPage, chunk.column(), codec);
            }
            loaded = decoder.load(Objects.requireNonNull(page), chunk.column(), codec, dictionary);
        }
        return loaded;
    }
}
