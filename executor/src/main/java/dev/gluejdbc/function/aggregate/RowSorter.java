package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.error.Checkpoint;
import java.util.function.IntBinaryOperator;

/** A stable sort of row numbers, which the JDK can only do by boxing them. */
public final class RowSorter {
    private static final int SHORT_RUN = 8;

    private RowSorter() {}

    /** Sorts the array in place, and returns it. */
    public static int[] sort(int[] rows, IntBinaryOperator order) {
        sort(rows, new int[rows.length > SHORT_RUN ? rows.length / 2 : 0], 0, rows.length, order);
        return rows;
    }

    private static void sort(int[] rows, int[] spare, int from, int to, IntBinaryOperator order) {
        if (to - from <= SHORT_RUN) {
            for (int next = from + 1; next < to; next++) {
                int row = rows[next];
                int place = next;
                for (; place > from && order.applyAsInt(rows[place - 1], row) > 0; place--) {
                    rows[place] = rows[place - 1];
                }
                rows[place] = row;
            }
            return;
        }
        Checkpoint.pass();
        int half = (to - from) / 2;
        int right = from + half;
        sort(rows, spare, from, right, order);
        sort(rows, spare, right, to, order);
        if (order.applyAsInt(rows[right - 1], rows[right]) > 0) {
            System.arraycopy(rows, from, spare, 0, half);
            int place = from;
            for (int left = 0; left < half; place++) {
                rows[place] =
                        right < to && order.applyAsInt(rows[right], spare[left]) < 0 ? rows[right++] : spare[left++];
            }
        }
    }
}
