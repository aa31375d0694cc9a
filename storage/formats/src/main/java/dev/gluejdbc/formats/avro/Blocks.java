package dev.gluejdbc.formats.avro;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.ByteSlice;
import dev.gluejdbc.formats.FileErrors;
import dev.gluejdbc.formats.codec.Codec;
import dev.gluejdbc.runtime.Reservation;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;

/** The blocks that follow a file's header, checked and decompressed. */
final class Blocks implements AutoCloseable {
    /** Stored or plain. Writers end a block after some tens of kilobytes. */
    static final int MAX_BYTES = 128 << 20;

    private static final int FIRST_BYTES = 16 << 10;

    private final InputStream input;
    private final AvroCodec codec;
    private final byte[] marker;
    private final Reservation memory;
    private final Buffer stored = new Buffer();
    private final Buffer plain = new Buffer();
    private @Nullable Inflater inflater;

    /** The stream must support {@code mark}. */
    Blocks(InputStream input, AvroHeader header, Reservation memory) {
        this.input = input;
        this.memory = memory;
        codec = AvroCodec.named(header.codec());
        marker = header.marker().array();
    }

    /** Starts {@code values} on the next block and returns its number of rows, or -1 at the end of the file. */
    int next(AvroInput values) throws IOException {
        input.mark(1);
        if (input.read() < 0) {
            return -1;
        }
        input.reset();
        long rows = AvroHeader.readLong(input);
        long length = AvroHeader.readLong(input);
        if (length < 0) {
            throw FileErrors.corrupt("a block has a negative length");
        }
        ByteSlice block = stored.fill(input, checked(length) + marker.length);
        if (block.length() < length + marker.length) {
            throw AvroHeader.cutShort();
        }
        if (!Arrays.equals(block.array(), (int) length, block.length(), marker, 0, marker.length)) {
            throw FileErrors.corrupt("a block does not end with the file's sync marker");
        }
        values.start(decompress(block.slice(0, (int) length)));
        return values.allow(rows);
    }

    @Override
    public void close() {
        if (inflater != null) {
            inflater.end();
        }
    }

    private ByteSlice decompress(ByteSlice block) {
        InputStream bytes = new ByteArrayInputStream(block.array(), 0, block.length());
        try {
            return switch (codec) {
                case NULL -> block;
                case SNAPPY -> unsnap(block);
                case DEFLATE -> drain(new InflaterInputStream(bytes, inflater(), FIRST_BYTES));
                case ZSTANDARD -> drain(new ZstdInputStreamNoFinalizer(bytes));
                case BZIP2 -> drain(new BZip2CompressorInputStream(bytes, true));
            };
        } catch (IOException | MalformedInputException malformed) {
            throw FileErrors.corrupt("a block is not valid " + codec + " data", malformed);
        }
    }

    private Inflater inflater() {
        if (inflater == null) {
            inflater = new Inflater(true);
        }
        inflater.reset();
        return inflater;
    }

    private ByteSlice drain(InputStream decompressed) throws IOException {
        try (decompressed) {
            ByteSlice block = plain.fill(decompressed, MAX_BYTES + 1);
            checked(block.length());
            return block;
        }
    }

    private ByteSlice unsnap(ByteSlice block) {
        int end = block.length() - Integer.BYTES;
        int length = end > 0 ? SnappyDecompressor.getUncompressedLength(block.array(), 0) : -1;
        if (length < 0 || !Codec.SNAPPY.canExpand(end, length)) {
            throw FileErrors.corrupt("a block is not valid snappy data");
        }
        ByteSlice target = plain.first(checked(length));
        Codec.SNAPPY.decompress(block.slice(0, end), target);
        if (AvroCodec.checksum(target) != ByteBuffer.wrap(block.array()).getInt(end)) {
            throw FileErrors.corrupt("a block does not match its checksum");
        }
        return target;
    }

    private static int checked(long length) {
        if (length > MAX_BYTES) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED,
                    "An Avro block is larger than the limit of %d MB. The file is damaged, or must be rewritten with smaller blocks."
                            .formatted(MAX_BYTES >> 20));
        }
        return (int) length;
    }

    /** An array that is used again for each block. */
    private final class Buffer {
        private byte[] array = {};

        /** Reads up to so many bytes, growing only as they really arrive. */
        ByteSlice fill(InputStream source, int wanted) throws IOException {
            int length = source.readNBytes(array, 0, Math.min(wanted, array.length));
            while (length == array.length && length < wanted) {
                first(Math.min(MAX_BYTES + marker.length, Math.max(FIRST_BYTES, 2 * length)));
                length += source.readNBytes(array, length, Math.min(wanted, array.length) - length);
            }
            return first(length);
        }

        ByteSlice first(int length) {
            if (length > array.length) {
                memory.replace(array.length, length);
                array = Arrays.copyOf(array, length);
            }
            return new ByteSlice(array, 0, length);
        }
    }
}
