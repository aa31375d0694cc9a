package dev.gluejdbc.function.text;

import static dev.gluejdbc.function.loop.Kernels.boxed;
import static dev.gluejdbc.function.loop.Kernels.identity;
import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.BLOB;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.HUGEINT;
import static dev.gluejdbc.type.SimpleType.UBIGINT;
import static dev.gluejdbc.type.SimpleType.UHUGEINT;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.function.loop.Kernels;
import dev.gluejdbc.function.loop.Row;
import dev.gluejdbc.memory.WorkingMemory;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.Unsigned128;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Digests, and conversions between bytes and text. */
public final class EncodingFunctions {
    private static final List<Type> BYTES = List.of(VARCHAR, BLOB);

    private static final List<Type> INTEGERS = List.of(BIGINT, UBIGINT, HUGEINT, UHUGEINT);
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private EncodingFunctions() {}

    public static void declare(Declarations functions) {
        functions
                .scalar("md5", "The MD5 digest in hex.", "md5('abc')")
                .addEach(BYTES, 1, digest("MD5"))
                .inTrino(call -> digestInTrino(call, "md5"));
        functions
                .scalar("md5_number", "The MD5 digest as a number.", "md5_number('abc')")
                .addEach(
                        BYTES,
                        1,
                        digest(
                                "MD5",
                                UHUGEINT,
                                digest -> Objects.requireNonNull(
                                        Unsigned128.box(littleEndian(digest, 0, digest.length)))));
        functions
                .scalar("md5_number_upper", "The first half of the MD5 digest as a number.", "md5_number_upper('abc')")
                .addEach(BYTES, 1, digest("MD5", UBIGINT, digest -> Int128.of(littleEndian(digest, 0, Long.BYTES))));
        functions
                .scalar("md5_number_lower", "The second half of the MD5 digest as a number.", "md5_number_lower('abc')")
                .addEach(
                        BYTES,
                        1,
                        digest("MD5", UBIGINT, digest -> Int128.of(littleEndian(digest, Long.BYTES, digest.length))));
        functions
                .scalar("sha1", "The SHA-1 digest in hex.", "sha1('abc')")
                .addEach(BYTES, 1, digest("SHA-1"))
                .inTrino(call -> digestInTrino(call, "sha1"));
        functions
                .scalar("sha256", "The SHA-256 digest in hex.", "sha256('abc')")
                .addEach(BYTES, 1, digest("SHA-256"))
                .inTrino(call -> digestInTrino(call, "sha256"));
        declareEncodings(functions);
    }

    private static void declareEncodings(Declarations functions) {
        functions
                .scalar("hex to_hex", "An integer or bytes in hex.", "hex(255)")
                .addEach(
                        BYTES,
                        1,
                        call -> call.returning(
                                VARCHAR,
                                boxed(row -> HEX.formatHex(row.getSlice(0).toArray()))
                                        .inTrino(use -> "to_hex(" + bytesInTrino(use) + ")")))
                .addEach(INTEGERS, 1, call -> IntegerDigits.of(call, 16))
                .add(List.of(DOUBLE), call -> IntegerDigits.ofWholePart(call, 16));
        functions
                .scalar("bin to_binary", "An integer or a string's bytes in binary.", "bin(42)")
                .addEach(INTEGERS, 1, call -> IntegerDigits.of(call, 2))
                .add(List.of(DOUBLE), call -> IntegerDigits.ofWholePart(call, 2))
                .add(List.of(VARCHAR), VARCHAR, boxed(EncodingFunctions::binary));
        functions
                .scalar("unbin from_binary", "The bytes that binary digits stand for.", "unbin('01100001')")
                .add(List.of(VARCHAR), BLOB, decoding("binary", EncodingFunctions::fromBinary));
        IntegerDigits.declare(functions);
        functions
                .scalar(
                        "url_encode",
                        "With each byte that a URL reserves as % and two hex digits.",
                        "url_encode('a b/c')")
                .add(List.of(VARCHAR), VARCHAR, boxed(EncodingFunctions::urlEncode))
                .inTrino("replace(replace(replace(url_encode({0}), '+', '%20'), '*', '%2A'), '%7E', '~')");
        functions
                .scalar("url_decode", "Undoes url_encode. A plus sign stays.", "url_decode('a%20b')")
                .add(
                        List.of(VARCHAR),
                        VARCHAR,
                        boxed(EncodingFunctions::urlDecode).canFail())
                .inTrino(EncodingFunctions::urlDecodeInTrino);
        functions
                .scalar("unhex from_hex", "The bytes that hex digits stand for.", "unhex('FF00')")
                .add(
                        List.of(VARCHAR),
                        BLOB,
                        decoding("hex", text -> HexFormat.of().parseHex("0".repeat(text.length() % 2) + text)))
                .inTrino("from_hex(IF(length({0}) % 2 = 1, '0' || {0}, {0}))");
        functions
                .scalar("base64 to_base64", "A blob in Base64.", "base64('abc'::BLOB)")
                .add(
                        List.of(BLOB),
                        VARCHAR,
                        boxed(row -> Base64.getEncoder().encode(row.getSlice(0).toArray())))
                .inTrino("to_base64({0})");
        functions
                .scalar("from_base64", "The bytes that Base64 stands for.", "from_base64('YWJj')")
                .add(List.of(VARCHAR), BLOB, decoding("Base64", EncodingFunctions::fromBase64))
                .inTrino(call -> "IF(length({0}) %% 4 <> 0, %s, from_base64({0}))"
                        .formatted(call.fail("The text is not Base64.")));
        functions
                .scalar("encode", "A string's UTF-8 bytes.", "encode('é')")
                .add(List.of(VARCHAR), BLOB, identity())
                .inTrino("to_utf8({0})");
        functions
                .scalar(
                        "decode",
                        "The string that UTF-8 bytes stand for. Other bytes fail, or with 'replace' become ? and with"
                                + " 'ignore' vanish.",
                        "decode('abc'::BLOB)")
                .add(
                        List.of(BLOB),
                        VARCHAR,
                        boxed(row -> decode(row.getSlice(0).toArray(), "strict"))
                                .canFail()
                                .inTrino(call -> "IF(to_utf8(from_utf8({0})) <> {0}, %s, from_utf8({0}))"
                                        .formatted(call.fail("The bytes are not UTF-8."))))
                .add(
                        List.of(BLOB, VARCHAR),
                        VARCHAR,
                        boxed(row -> decode(row.getSlice(0).toArray(), row.getString(1)))
                                .canFail());
    }

    private static Function<CallSite, Expression> digest(String algorithm) {
        return digest(algorithm, VARCHAR, HexFormat.of()::formatHex);
    }

    private static Function<CallSite, Expression> digest(
            String algorithm, Type result, Function<byte[], Object> shown) {
        return call -> call.returning(result, Kernels.perThread(() -> {
            try {
                MessageDigest digest = MessageDigest.getInstance(algorithm);
                return boxed(row -> shown.apply(digest.digest(row.getSlice(0).toArray())));
            } catch (NoSuchAlgorithmException missing) {
                throw new QueryException(SqlState.NOT_SUPPORTED, "This JVM does not offer " + algorithm + ".", missing);
            }
        }));
    }

    private static String digestInTrino(TrinoCall call, String name) {
        return "lower(to_hex(%s(%s)))".formatted(name, bytesInTrino(call));
    }

    private static String bytesInTrino(TrinoCall call) {
        return call.type(0) == BLOB ? "{0}" : "to_utf8({0})";
    }

    private static Body decoding(String encoding, Function<String, byte[]> decoder) {
        return boxed(row -> {
                    try {
                        return decoder.apply(row.getString(0));
                    } catch (IllegalArgumentException malformed) {
                        throw new QueryException(
                                SqlState.INVALID_ARGUMENT,
                                "The text is not " + encoding + ": " + malformed.getMessage(),
                                malformed);
                    }
                })
                .canFail();
    }

    private static byte[] fromBase64(String text) {
        if (text.length() % 4 != 0) {
            throw new IllegalArgumentException("its length must be a multiple of 4");
        }
        return Base64.getDecoder().decode(text);
    }

    private static String decode(byte[] bytes, String onError) {
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException malformed) {
            if (onError.equalsIgnoreCase("replace") || onError.equalsIgnoreCase("ignore")) {
                return decodeWith(bytes, onError.equalsIgnoreCase("replace") ? "?" : "");
            }
            throw new QueryException(
                    SqlState.INVALID_CAST,
                    "The bytes are not UTF-8. Cast a blob to VARCHAR to see them, or give decode 'replace' or"
                            + " 'ignore'.",
                    malformed);
        }
    }

    /** Each malformed byte gives the replacement. */
    private static String decodeWith(byte[] bytes, String replacement) {
        ByteBuffer input = ByteBuffer.wrap(bytes);
        CharBuffer output = CharBuffer.allocate(bytes.length);
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        while (decoder.decode(input, output, true).isError()) {
            input.get();
            output.put(replacement);
        }
        return output.flip().toString();
    }

    private static BigInteger littleEndian(byte[] bytes, int from, int to) {
        byte[] reversed = new byte[to - from];
        for (int index = 0; index < reversed.length; index++) {
            reversed[index] = bytes[to - 1 - index];
        }
        return new BigInteger(1, reversed);
    }

    /** A negative number shows its two's complement. */
    private static String binary(Row row) {
        WorkingMemory.requireRoomForText((long) row.getSlice(0).length() * Byte.SIZE);
        StringBuilder digits = new StringBuilder();
        for (byte next : row.getSlice(0).toArray()) {
            for (int bit = Byte.SIZE - 1; bit >= 0; bit--) {
                digits.append((next >> bit) & 1);
            }
        }
        return digits.toString();
    }

    /** Missing digits are leading zeros of the first byte. */
    private static byte[] fromBinary(String text) {
        int missing = Math.floorMod(-text.length(), Byte.SIZE);
        byte[] bytes = new byte[(text.length() + missing) / Byte.SIZE];
        for (int index = 0; index < text.length(); index++) {
            char digit = text.charAt(index);
            if (digit != '0' && digit != '1') {
                throw new IllegalArgumentException("it has a digit other than 0 and 1");
            }
            int place = (index + missing) / Byte.SIZE;
            bytes[place] = (byte) (bytes[place] << 1 | (digit - '0'));
        }
        return bytes;
    }

    private static String urlEncode(Row row) {
        StringBuilder encoded = new StringBuilder();
        for (byte next : row.getSlice(0).toArray()) {
            if (next >= 0 && (Character.isLetterOrDigit(next) || "-_.~".indexOf(next) >= 0)) {
                encoded.append((char) next);
            } else {
                encoded.append('%').append(HEX.toHexDigits(next));
            }
        }
        return encoded.toString();
    }

    /** Trino takes a plus for a space, fails on a bare percent sign, and replaces what is not UTF-8. */
    private static String urlDecodeInTrino(TrinoCall call) {
        String decoded =
                call.letOnce("url_decode(regexp_replace(replace({0}, '+', '%2B'), '%(?![0-9a-fA-F]{2})', '%25'))");
        return "IF(strpos(%1$s, chr(65533)) > 0, %2$s, %1$s)"
                .formatted(decoded, call.fail("The text that url_decode gives is not UTF-8, or holds U+FFFD."));
    }

    /** A percent sign without two hex digits stands for itself. */
    private static String urlDecode(Row row) {
        byte[] text = row.getSlice(0).toArray();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int index = 0;
        while (index < text.length) {
            boolean escaped = text[index] == '%'
                    && index + 2 < text.length
                    && HexFormat.isHexDigit(text[index + 1])
                    && HexFormat.isHexDigit(text[index + 2]);
            bytes.write(
                    escaped
                            ? HexFormat.fromHexDigit(text[index + 1]) << 4 | HexFormat.fromHexDigit(text[index + 2])
                            : text[index]);
            index += escaped ? 3 : 1;
        }
        return decode(bytes.toByteArray(), "strict");
    }
}
