package dev.gluejdbc.function.aggregate;

import dev.gluejdbc.vector.FlatVector;
import java.util.function.IntUnaryOperator;

/** A result that is made of the values at a few ranks, whether those of a group or of a window frame. */
@FunctionalInterface
interface OrderStatistic {
    /**
     * Writes the result to a row of a vector that has been reset.
     *
     * @param size how many values there are: at least one, and none NULL
     * @param rowAt gives the row of {@code values} that has a rank, counted from 0, and holds it until the next call
     */
    void write(FlatVector values, int size, IntUnaryOperator rowAt, FlatVector result, int row);
}
