package dev.gluejdbc.function.text;

import static dev.gluejdbc.function.loop.Kernels.boxed;
import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.error.Checkpoint;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.ScalarDefinition;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.type.Type;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** How alike two strings are. As in DuckDB they compare bytes, not characters. */
public final class SimilarityFunctions {
    private static final List<Type> TWO = List.of(VARCHAR, VARCHAR);

    /** The work is the product of the lengths. */
    private static final long MAX_PAIRS = 1_000_000_000;

    /** For the distance that keeps a number for every pair of positions. */
    private static final long MAX_STORED_PAIRS = 10_000_000;

    private static final int BYTE_VALUES = 256;
    private static final int WINKLER_PREFIX = 4;
    private static final double WINKLER_THRESHOLD = 0.7;
    private static final double WINKLER_WEIGHT = 0.1;

    private SimilarityFunctions() {}

    public static void declare(Declarations functions) {
        functions
                .scalar(
                        "levenshtein editdist3",
                        "The fewest insertions, deletions and replacements of a byte between two strings.",
                        "levenshtein('duck', 'db')")
                .add(TWO, BIGINT, ofPair(SimilarityFunctions::levenshtein))
                .inTrino(call ->
                        "levenshtein_distance(%s, %s)".formatted(bytesInTrino(call, "{0}"), bytesInTrino(call, "{1}")));
        functions
                .scalar(
                        "damerau_levenshtein",
                        "Like levenshtein, where swapping two neighbours is one step too.",
                        "damerau_levenshtein('duck', 'udck')")
                .add(TWO, BIGINT, ofPair(SimilarityFunctions::damerau));
        functions
                .scalar(
                        "hamming mismatches",
                        "At how many positions two strings of one length differ.",
                        "hamming('duck', 'luck')")
                .add(TWO, BIGINT, ofPair(SimilarityFunctions::hamming));
        functions
                .scalar(
                        "jaccard",
                        "The share of the bytes in either string that are in both.",
                        "jaccard('duck', 'luck')")
                .add(TWO, DOUBLE, ofPair(SimilarityFunctions::jaccard));
        addWithCutoff(
                functions.scalar(
                        "jaro_similarity",
                        "From 0 to 1, or 0 if it is below the third argument.",
                        "jaro_similarity('duck', 'duckdb')"),
                SimilarityFunctions::jaro);
        addWithCutoff(
                functions.scalar(
                        "jaro_winkler_similarity",
                        "Like jaro_similarity, with a bonus for a common start.",
                        "jaro_winkler_similarity('duck', 'duckdb')"),
                SimilarityFunctions::jaroWinkler);
    }

    /** Trino compares characters, so each byte becomes one. */
    private static String bytesInTrino(TrinoCall call, String text) {
        return "IF(length(%1$s) = length(to_utf8(%1$s)), %1$s, regexp_replace(to_hex(to_utf8(%1$s)), '(..)', %2$s -> chr(from_base(%2$s[1], 16))))"
                .formatted(text, call.variable());
    }

    private static Body ofPair(BiFunction<byte[], byte[], Object> measure) {
        return boxed(row ->
                        measure.apply(row.getSlice(0).toArray(), row.getSlice(1).toArray()))
                .canFail();
    }

    private static void addWithCutoff(ScalarDefinition function, BiFunction<byte[], byte[], Double> measure) {
        function.add(TWO, DOUBLE, ofPair(measure::apply))
                .add(
                        List.of(VARCHAR, VARCHAR, DOUBLE),
                        DOUBLE,
                        boxed(row -> {
                                    double similarity = measure.apply(
                                            row.getSlice(0).toArray(),
                                            row.getSlice(1).toArray());
                                    return similarity >= row.getDouble(2) ? similarity : 0;
                                })
                                .canFail());
    }

    private static long levenshtein(byte[] left, byte[] right) {
        requireAtMost(MAX_PAIRS, left, right);
        int[] distances = IntStream.rangeClosed(0, right.length).toArray();
        for (byte next : left) {
            Checkpoint.pass();
            int diagonal = distances[0]++;
            for (int column = 1; column <= right.length; column++) {
                int replaced = diagonal + (next == right[column - 1] ? 0 : 1);
                diagonal = distances[column];
                distances[column] = Math.min(replaced, Math.min(diagonal, distances[column - 1]) + 1);
            }
        }
        return distances[right.length];
    }

    /** By Lowrance and Wagner's method, in which swapped bytes may be edited again. */
    private static long damerau(byte[] left, byte[] right) {
        requireAtMost(MAX_STORED_PAIRS, left, right);
        int width = right.length + 1;
        int[] distances = new int[(left.length + 1) * width];
        Arrays.setAll(distances, cell -> cell / width + cell % width);
        int[] lastRowOf = new int[BYTE_VALUES];
        for (int row = 1; row <= left.length; row++) {
            int lastColumn = 0;
            for (int column = 1; column < width; column++) {
                int cell = row * width + column;
                boolean equal = left[row - 1] == right[column - 1];
                int best = Math.min(
                        distances[cell - width - 1] + (equal ? 0 : 1),
                        Math.min(distances[cell - width], distances[cell - 1]) + 1);
                int lastRow = lastRowOf[right[column - 1] & 0xFF];
                if (lastRow > 0 && lastColumn > 0) {
                    best = Math.min(
                            best,
                            distances[(lastRow - 1) * width + lastColumn - 1]
                                    + (row - lastRow)
                                    + (column - lastColumn)
                                    - 1);
                }
                distances[cell] = best;
                lastColumn = equal ? column : lastColumn;
            }
            lastRowOf[left[row - 1] & 0xFF] = row;
        }
        return distances[distances.length - 1];
    }

    private static long hamming(byte[] left, byte[] right) {
        if (left.length != right.length || left.length == 0) {
            throw Failures.invalid("hamming takes two strings of the same number of bytes, which is not zero.");
        }
        return IntStream.range(0, left.length)
                .filter(index -> left[index] != right[index])
                .count();
    }

    private static double jaccard(byte[] left, byte[] right) {
        if (left.length == 0 || right.length == 0) {
            throw Failures.invalid("jaccard takes no empty string.");
        }
        BitSet either = valuesOf(left);
        BitSet both = valuesOf(left);
        either.or(valuesOf(right));
        both.and(valuesOf(right));
        return (double) both.cardinality() / either.cardinality();
    }

    private static BitSet valuesOf(byte[] bytes) {
        BitSet values = new BitSet(BYTE_VALUES);
        for (byte next : bytes) {
            values.set(next & 0xFF);
        }
        return values;
    }

    private static double jaro(byte[] left, byte[] right) {
        requireAtMost(MAX_PAIRS, left, right);
        int reach = Math.max(0, Math.max(left.length, right.length) / 2 - 1);
        BitSet taken = new BitSet(left.length);
        ByteArrayOutputStream matched = new ByteArrayOutputStream();
        for (int position = 0; position < right.length; position++) {
            Checkpoint.pass();
            for (int other = Math.max(0, position - reach); other < left.length && other <= position + reach; other++) {
                if (left[other] == right[position] && !taken.get(other)) {
                    taken.set(other);
                    matched.write(right[position]);
                    break;
                }
            }
        }
        byte[] inOrder = matched.toByteArray();
        int[] partners = taken.stream().toArray();
        long swaps = IntStream.range(0, partners.length)
                        .filter(index -> left[partners[index]] != inOrder[index])
                        .count()
                / 2;
        double common = inOrder.length;
        return common == 0
                ? 0
                : (common / left.length + common / right.length + (common - (double) swaps) / common) / 3;
    }

    private static double jaroWinkler(byte[] left, byte[] right) {
        double similarity = jaro(left, right);
        int differsAt = Arrays.mismatch(left, right);
        int prefix = Math.min(WINKLER_PREFIX, differsAt < 0 ? left.length : differsAt);
        return similarity > WINKLER_THRESHOLD ? similarity + prefix * WINKLER_WEIGHT * (1 - similarity) : similarity;
    }

    private static void requireAtMost(long pairs, byte[] left, byte[] right) {
        if ((left.length + 1L) * (right.length + 1L) > pairs) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED,
                    "Strings of %d and %d bytes are too long to compare: the product of their lengths must be below %d."
                            .formatted(left.length, right.length, pairs));
        }
    }
}
