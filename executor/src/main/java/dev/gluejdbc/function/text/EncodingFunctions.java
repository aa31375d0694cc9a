package dev.gluejdbc.function.text;

import static dev.gluejdbc.function.loop.Kernels.boxed;
import static dev.gluejdbc.function.loop.Kernels.identity;
import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.BLOB;
import static dev.gluejdbc.type.SimpleType.HUGEINT;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.function.loop.Kernels;
import dev.gluejdbc.function.loop.Row;
import dev.gluejdbc.type.Type;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Digests, and conversions between bytes and text. */
public final class EncodingFunctions {
    private static final List<Type> BYTES = List.of(VARCHAR, BLOB);

    private EncodingFunctions() {}

    public static void declare(Declarations functions) {
        functions.scalar("md5", "The MD5 digest in hex.", "md5('abc')").addEach(BYTES, 1, digest("MD5"));
        functions.scalar("sha1", "The SHA-1 digest in hex.", "sha1('abc')").addEach(BYTES, 1, digest("SHA-1"));
        functions
                .scalar("sha256", "The SHA-256 digest in hex.", "sha256('abc')")
                .addEach(BYTES, 1, digest("SHA-256"));
        functions
                .scalar("hex to_hex", "An integer or bytes in hex.", "hex(255)")
                .addEach(
                        BYTES,
                        1,
                        call -> call.returning(
                                VARCHAR,
                                boxed(row -> HexFormat.of()
                                        .withUpperCase()
                                        .formatHex(row.getSlice(0).toArray()))))
                .add(List.of(BIGINT), VARCHAR, hexOfInteger(Long.SIZE))
                .add(List.of(HUGEINT), VARCHAR, hexOfInteger(2 * Long.SIZE));
        functions
                .scalar("unhex from_hex", "The bytes that hex digits stand for.", "unhex('FF00')")
                .add(
                        List.of(VARCHAR),
                        BLOB,
                        decoding("hex", text -> HexFormat.of().parseHex("0".repeat(text.length() % 2) + text)));
        functions
                .scalar("base64 to_base64", "A blob in Base64.", "base64('abc'::BLOB)")
                .add(
                        List.of(BLOB),
                        VARCHAR,
                        boxed(row -> Base64.getEncoder().encode(row.getSlice(0).toArray())));
        functions
                .scalar("from_base64", "The bytes that Base64 stands for.", "from_base64('YWJj')")
                .add(List.of(VARCHAR), BLOB, decoding("Base64", EncodingFunctions::fromBase64));
        functions.scalar("encode", "A string's UTF-8 bytes.", "encode('é')").add(List.of(VARCHAR), BLOB, identity());
        functions
                .scalar("decode", "The string that UTF-8 bytes stand for.", "decode('abc'::BLOB)")
                .add(List.of(BLOB), VARCHAR, boxed(EncodingFunctions::decode).canFail());
    }

    private static Function<CallSite, Expression> digest(String algorithm) {
        return call -> call.returning(VARCHAR, Kernels.perThread(() -> {
            try {
                MessageDigest digest = MessageDigest.getInstance(algorithm);
                return boxed(row ->
                        HexFormat.of().formatHex(digest.digest(row.getSlice(0).toArray())));
            } catch (NoSuchAlgorithmException missing) {
                throw new QueryException(SqlState.NOT_SUPPORTED, "This JVM does not offer " + algorithm + ".", missing);
            }
        }));
    }

    /** A negative number shows its two's complement. */
    private static Body hexOfInteger(int bits) {
        BigInteger modulus = BigInteger.ONE.shiftLeft(bits);
        return boxed(
                row -> row.getWide(0).toBigInteger().mod(modulus).toString(16).toUpperCase(Locale.ROOT));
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

    private static String decode(Row row) {
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(row.getSlice(0).toArray()))
                    .toString();
        } catch (CharacterCodingException malformed) {
            throw new QueryException(
                    SqlState.INVALID_CAST, "The blob is not UTF-8. Cast it to VARCHAR to see its bytes.", malformed);
        }
    }
}
