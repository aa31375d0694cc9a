package dev.gluejdbc.function.cast;

import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.Int128;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads blobs and UUIDs. Each method gives the boxed value, or null if there is none. */
final class BinaryText {
    private static final int UUID_BYTES = 16;

    private BinaryText() {}

    /** ASCII, with {@code \xFF} for any byte. */
    static @Nullable Object blob(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int index = 0;
        while (index < text.length()) {
            char next = text.charAt(index);
            if (next != '\\' && next < 0x80) {
                bytes.write(next);
                index++;
            } else if (text.startsWith("\\x", index)
                    && index + 4 <= text.length()
                    && isHex(text.substring(index + 2, index + 4))) {
                bytes.write(HexFormat.fromHexDigits(text, index + 2, index + 4));
                index += 4;
            } else {
                return null;
            }
        }
        return new Bytes(bytes.toByteArray());
    }

    /** 32 hex digits, with hyphens anywhere and perhaps in braces. */
    static @Nullable Object uuid(String text) {
        String inner = text.startsWith("{") && text.endsWith("}") ? text.substring(1, text.length() - 1) : text;
        String digits = inner.replace("-", "");
        return digits.length() == 2 * UUID_BYTES && isHex(digits)
                ? uuid(HexFormat.of().parseHex(digits))
                : null;
    }

    static @Nullable Object uuid(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return bytes.length == UUID_BYTES ? new Int128(buffer.getLong() ^ Long.MIN_VALUE, buffer.getLong()) : null;
    }

    static byte[] uuidBytes(Int128 uuid) {
        return ByteBuffer.allocate(UUID_BYTES)
                .putLong(uuid.high() ^ Long.MIN_VALUE)
                .putLong(uuid.low())
                .array();
    }

    private static boolean isHex(String text) {
        return text.chars().allMatch(HexFormat::isHexDigit);
    }
}
