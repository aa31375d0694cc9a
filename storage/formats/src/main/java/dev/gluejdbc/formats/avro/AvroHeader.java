package dev.gluejdbc.formats.avro;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.formats.FileErrors;
import dev.gluejdbc.type.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.avro.io.Encoder;

/**
 * What starts a container file.
 *
 * @param marker the random bytes that end the header and each block
 */
record AvroHeader(String schema, String codec, Bytes marker) {
    static final int MARKER_BYTES = 16;
    static final int MAX_BYTES = 16 << 20;

    private static final byte[] MAGIC = {'O', 'b', 'j', 1};
    private static final String SCHEMA_KEY = "avro.schema";
    private static final String CODEC_KEY = "avro.codec";

    /** Reads no byte past the header, and tells {@code memory} beforehand what that takes. */
    static AvroHeader read(InputStream input, LongConsumer memory) throws IOException {
        if (!Arrays.equals(input.readNBytes(MAGIC.length), MAGIC)) {
            throw FileErrors.corrupt("it does not start as an Avro container file does");
        }
        String schema = null;
        String codec = "null";
        long allowed = MAX_BYTES;
        for (long count = readLong(input); count != 0; count = readLong(input)) {
            if (count < 0) {
                readLong(input);
            }
            for (long entry = 0; entry < Math.abs(count); entry++) {
                Bytes key = readBytes(input, readLong(input), allowed, memory);
                Bytes value = readBytes(input, readLong(input), allowed, memory);
                allowed -= 2L + key.array().length + value.array().length;
                schema = key.toString().equals(SCHEMA_KEY) ? value.toString() : schema;
                codec = key.toString().equals(CODEC_KEY) ? value.toString() : codec;
            }
        }
        if (schema == null) {
            throw FileErrors.corrupt("its header has no schema");
        }
        return new AvroHeader(schema, codec, readBytes(input, MARKER_BYTES, MARKER_BYTES, memory));
    }

    void write(Encoder output) throws IOException {
        output.writeFixed(MAGIC);
        output.setItemCount(2);
        for (String text : List.of(SCHEMA_KEY, schema, CODEC_KEY, codec)) {
            output.writeString(text);
        }
        output.writeMapEnd();
        output.writeFixed(marker.array());
    }

    /** A number outside any block. */
    static long readLong(InputStream input) throws IOException {
        long zigzag = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = input.read();
            if (next < 0) {
                throw cutShort();
            }
            zigzag |= (next & 0x7FL) << shift;
            if (next < (shift == Long.SIZE - 1 ? 2 : 0x80)) {
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
        throw FileErrors.corrupt("a number is too long");
    }

    static QueryException cutShort() {
        return FileErrors.corrupt("it is cut short");
    }

    private static Bytes readBytes(InputStream input, long length, long allowed, LongConsumer memory)
            throws IOException {
        if (length < 0 || length > allowed) {
            throw FileErrors.corrupt("its header claims to be longer than the limit of " + (MAX_BYTES >> 20) + " MB");
        }
        // They arrive in pieces, are joined, and then become a string.
        memory.accept(3 * length);
        byte[] bytes = input.readNBytes((int) length);
        if (bytes.length < length) {
            throw cutShort();
        }
        return new Bytes(bytes);
    }
}
