package dev.gluejdbc.formats;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Some rows, at least one, in an order that never goes back. Whoever made it may reuse the array afterwards. */
public final class Selection {
    private final int first;
    private final int @Nullable [] offsets;
    private final int count;

    private Selection(int first, int @Nullable [] offsets, int count) {
        this.first = first;
        this.offsets = offsets;
        this.count = count;
    }

    public static Selection range(int first, int count) {
        return new Selection(first, null, count);
    }

    /** The rows {@code first + offsets[n]}. A row may be listed more than once. */
    public static Selection of(int first, int[] offsets, int count) {
        return new Selection(first, offsets, count);
    }

    /** As {@link #of}, for offsets that all differ; if they leave no gaps, the result is a range. */
    public static Selection ofDistinct(int first, int[] offsets, int count) {
        return offsets[count - 1] - offsets[0] == count - 1
                ? range(first + offsets[0], count)
                : of(first, offsets, count);
    }

    public int first() {
        return first;
    }

    /** Null for a range. */
    public int @Nullable [] offsets() {
        return offsets;
    }

    public int count() {
        return count;
    }

    public int row(int index) {
        return first + (offsets == null ? index : offsets[index]);
    }

    /** The same rows, numbered so that {@code origin} is row 0. */
    public Selection from(int origin) {
        return new Selection(first - origin, offsets, count);
    }

    /** Those from index {@code from} up to index {@code to}. */
    Selection part(int from, int to) {
        return offsets == null
                ? range(first + from, to - from)
                : of(first, Arrays.copyOfRange(offsets, from, to), to - from);
    }
}
