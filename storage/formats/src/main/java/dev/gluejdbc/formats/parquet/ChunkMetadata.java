package dev.gluejdbc.formats.parquet;

import static dev.gluejdbc.formats.parquet.ThriftReader.END;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.ByteRange;
import dev.gluejdbc.formats.FileErrors;
import java.util.Optional;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;

/** What the footer says of one column in one row group. */
final class ChunkMetadata {
    private static final int MAX_INDEX_BYTES = 16 << 20;

    private final LeafColumn column;
    private final ChunkStatistics statistics;
    private final int rows;
    private int codec;
    private int dataPages;
    private long values = -1;
    private long plainBytes;
    private long storedBytes;
    private long dataOffset;
    private long dictionaryOffset;
    private boolean hasPagesWithoutDictionary;
    private final long dataEnd;
    private final Place offsetIndex = new Place();
    private final Place columnIndex = new Place();
    private final Place bloomFilter = new Place();

    /** Where the footer says that something optional lies. */
    private final class Place {
        private long offset;
        private long length;

        /** Empty if it is not there, or could not be. */
        Optional<ByteRange> range(long bytes) {
            return offset > 0 && bytes > 0 && bytes <= Math.min(MAX_INDEX_BYTES, dataEnd - offset)
                    ? Optional.of(new ByteRange(offset, (int) bytes))
                    : Optional.empty();
        }
    }

    /**
     * Reads and checks a chunk's metadata.
     *
     * @param dataEnd where in the file the footer starts
     * @param trustsBounds false if the writer ordered the values in some other way than we do
     */
    ChunkMetadata(ThriftReader thrift, LeafColumn column, int rows, long dataEnd, boolean trustsBounds) {
        this.column = column;
        this.rows = rows;
        this.dataEnd = dataEnd;
        statistics = new ChunkStatistics(column, rows, trustsBounds);
        for (int id = thrift.next(0); id != END; id = thrift.next(id)) {
            switch (id) {
                case 1 -> refuseOtherFile(thrift.readString());
                case 3 -> readMetadata(thrift);
                case 4 -> offsetIndex.offset = thrift.readLong();
                case 5 -> offsetIndex.length = thrift.readLong();
                case 6 -> columnIndex.offset = thrift.readLong();
                case 7 -> columnIndex.length = thrift.readLong();
                default -> thrift.skip();
            }
        }
        if (column.isRepeated() ? values < rows : values != rows) {
            throw FileErrors.corrupt("a column has %d values in a row group of %d rows".formatted(values, rows));
        }
        if (start() < ParquetFooter.MAGIC.length() || storedBytes <= 0 || storedBytes > dataEnd - start()) {
            throw FileErrors.corrupt("a column lies outside the file");
        }
    }

    LeafColumn column() {
        return column;
    }

    int rows() {
        return rows;
    }

    ChunkStatistics statistics() {
        return statistics;
    }

    ChunkLayout layout() {
        if (storedBytes > Integer.MAX_VALUE - Long.BYTES) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED,
                    "It takes more than 2 GB in one row group. Rewrite the file with smaller row groups.");
        }
        return new ChunkLayout(
                column,
                new ByteRange(start(), (int) storedBytes),
                values,
                codec,
                plainBytes,
                Math.max(1, dataPages),
                (int) Math.min(storedBytes, dataOffset - start()));
    }

    Optional<ByteRange> offsetIndex() {
        return offsetIndex.range(offsetIndex.length);
    }

    Optional<ByteRange> columnIndex() {
        return columnIndex.range(columnIndex.length);
    }

    /** Older writers give no length, so the range may be too long or too short. */
    Optional<ByteRange> bloomFilter() {
        return bloomFilter.range(
                bloomFilter.length > 0
                        ? bloomFilter.length
                        : Math.min(BloomFilter.USUAL_BYTES, dataEnd - bloomFilter.offset));
    }

    Optional<ByteRange> dictionary() {
        int length = layout().dictionaryBytes();
        return length > 0 ? Optional.of(new ByteRange(start(), length)) : Optional.empty();
    }

    /** A writer gives up on a dictionary that grows too large. False if the footer does not tell whether it did. */
    boolean usesOnlyDictionary() {
        return dataPages > 0 && !hasPagesWithoutDictionary;
    }

    boolean hasOnePage() {
        return dataPages == 1;
    }

    /** About how many bytes the dictionary has once decompressed; 0 if there is none. */
    long dictionaryBytes() {
        // Ids hardly compress, so whatever compression saved is put down to the dictionary.
        return start() == dataOffset ? 0 : dataOffset - start() + Math.max(0, plainBytes - storedBytes);
    }

    /** Some writers give a dictionary offset of zero for none. */
    private long start() {
        return dictionaryOffset > 0 && dictionaryOffset < dataOffset ? dictionaryOffset : dataOffset;
    }

    private static void refuseOtherFile(String path) {
        if (!path.isEmpty()) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED, "Its values are in another file, " + path + ". Read that one instead.");
        }
    }

    private void readMetadata(ThriftReader thrift) {
        for (int id = thrift.next(0); id != END; id = thrift.next(id)) {
            switch (id) {
                case 1 -> {
                    if (PhysicalType.of(thrift.readInt()) != column.physical()) {
                        throw FileErrors.corrupt("a column's type differs from the schema's");
                    }
                }
                case 4 -> codec = thrift.readInt();
                case 5 -> values = thrift.readLong();
                case 6 -> plainBytes = thrift.readLong();
                case 7 -> storedBytes = thrift.readLong();
                case 9 -> dataOffset = thrift.readLong();
                case 11 -> dictionaryOffset = thrift.readLong();
                case 12 -> statistics.read(thrift);
                case 13 -> {
                    for (int left = thrift.readStructList(); left > 0; left--) {
                        countPages(thrift);
                    }
                }
                case 14 -> bloomFilter.offset = thrift.readLong();
                case 15 -> bloomFilter.length = thrift.readLong();
                default -> thrift.skip();
            }
        }
    }

    private void countPages(ThriftReader thrift) {
        boolean areData = true;
        int encoding = Encoding.PLAIN.getValue();
        int pages = 0;
        for (int id = thrift.next(0); id != END; id = thrift.next(id)) {
            switch (id) {
                case 1 -> areData = thrift.readInt() != PageType.DICTIONARY_PAGE.getValue();
                case 2 -> encoding = thrift.readInt();
                case 3 -> pages = thrift.readInt();
                default -> thrift.skip();
            }
        }
        dataPages += areData ? pages : 0;
        hasPagesWithoutDictionary |= areData
                && encoding != Encoding.RLE_DICTIONARY.getValue()
                && encoding != Encoding.PLAIN_DICTIONARY.getValue();
    }
}
