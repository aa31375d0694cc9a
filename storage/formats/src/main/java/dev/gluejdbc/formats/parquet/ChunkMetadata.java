package dev.gluejdbc.formats.parquet;

import static dev.gluejdbc.formats.parquet.ThriftReader.END;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.ByteRange;
import dev.gluejdbc.formats.FileErrors;
import org.apache.parquet.format.PageType;

/** What the footer says of one column in one row group. */
final class ChunkMetadata {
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

    /**
     * Reads and checks a chunk's metadata.
     *
     * @param dataEnd where in the file the footer starts
     * @param trustsBounds false if the writer ordered the values in some other way than we do
     */
    ChunkMetadata(ThriftReader thrift, LeafColumn column, int rows, long dataEnd, boolean trustsBounds) {
        this.column = column;
        this.rows = rows;
        statistics = new ChunkStatistics(column, rows, trustsBounds);
        for (int id = thrift.next(0); id != END; id = thrift.next(id)) {
            switch (id) {
                case 1 -> refuseOtherFile(thrift.readString());
                case 3 -> readMetadata(thrift);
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
                default -> thrift.skip();
            }
        }
    }

    private void countPages(ThriftReader thrift) {
        boolean areData = true;
        for (int id = thrift.next(0); id != END; id = thrift.next(id)) {
            switch (id) {
                case 1 -> areData = thrift.readInt() != PageType.DICTIONARY_PAGE.getValue();
                case 3 -> {
                    int pages = thrift.readInt();
                    dataPages += areData ? pages : 0;
                }
                default -> thrift.skip();
            }
        }
    }
}
