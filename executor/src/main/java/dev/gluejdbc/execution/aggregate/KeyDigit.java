package dev.gluejdbc.execution.aggregate;

import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.Dictionary;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.LongVector;
import dev.gluejdbc.vector.Vector;
import org.jspecify.annotations.Nullable;

/** One grouping key as a digit of a number: its id in a dictionary, or its place in a range of longs, where NULL is 0. */
final class KeyDigit {
    /** Ranges within these bounds can be measured and widened without overflow. */
    private static final long MAX_MAGNITUDE = 1L << 60;

    private @Nullable Dictionary dictionary;
    private long low = 1;
    private long high;

    static boolean suits(Vector key) {
        return key instanceof DictionaryVector || key instanceof LongVector;
    }

    /** Makes sure that every row has a digit, and tells whether that changed what the digits mean. */
    boolean adopt(Vector key, int count) {
        Dictionary former = dictionary;
        dictionary = key instanceof DictionaryVector encoded ? encoded.dictionary() : null;
        boolean widened = key instanceof LongVector longs && Double.isFinite(radix()) && widen(longs, count);
        return widened || dictionary != former;
    }

    /** How many digits there are; infinite if they are too many to count. */
    double radix() {
        if (dictionary != null) {
            return dictionary.size();
        }
        return low < -MAX_MAGNITUDE || high > MAX_MAGNITUDE ? Double.POSITIVE_INFINITY : (double) (high - low + 2);
    }

    boolean isText() {
        return dictionary != null && dictionary.values() instanceof BytesVector;
    }

    /** Puts each row's digit behind those that its number has so far. */
    void append(Vector key, int count, long[] numbers) {
        if (key instanceof DictionaryVector encoded) {
            int[] ids = encoded.ids();
            long radix = encoded.dictionary().size();
            for (int row = 0; row < count; row++) {
                numbers[row] = numbers[row] * radix + ids[row];
            }
            return;
        }
        long[] values = ((LongVector) key).values();
        boolean[] nulls = ((LongVector) key).nulls();
        long zero = low - 1;
        long radix = high - low + 2;
        for (int row = 0; row < count; row++) {
            numbers[row] = numbers[row] * radix + (nulls != null && nulls[row] ? 0 : values[row] - zero);
        }
    }

    /** The range grows by a share of itself at least, so it changes only a few times. */
    private boolean widen(LongVector key, int count) {
        long[] values = key.values();
        boolean[] nulls = key.nulls();
        boolean isEmpty = low > high;
        long min = isEmpty ? Long.MAX_VALUE : low;
        long max = isEmpty ? Long.MIN_VALUE : high;
        for (int row = 0; row < count; row++) {
            if ((values[row] < min || values[row] > max) && (nulls == null || !nulls[row])) {
                min = Math.min(min, values[row]);
                max = Math.max(max, values[row]);
            }
        }
        if (min > max || (!isEmpty && min == low && max == high)) {
            return false;
        }
        long margin = min < -MAX_MAGNITUDE || max > MAX_MAGNITUDE ? 0 : (max - min) / (isEmpty ? 16 : 2);
        low = isEmpty || min < low ? min - margin : low;
        high = isEmpty || max > high ? max + margin : high;
        return true;
    }
}
