package dev.gluejdbc.execution.rows;

import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import dev.gluejdbc.vector.Vector;

/** Kept values, which any thread may read by the addresses of {@link RowStore}. */
public interface StoredColumn {
    Type type();

    boolean hasNulls();

    /** The vector that holds the address, at {@link RowStore#offsetOf}. */
    FlatVector vectorAt(int address);

    /**
     * The values at the addresses, perhaps in the buffer.
     *
     * @param padded whether the null address may be among them
     */
    Vector gather(int[] addresses, int count, boolean padded, FlatVector buffer);

    default boolean isNull(int address) {
        return vectorAt(address).isNull(RowStore.offsetOf(address));
    }

    default boolean isTrue(int address) {
        LongVector values = (LongVector) vectorAt(address);
        return !values.isNull(RowStore.offsetOf(address)) && values.values()[RowStore.offsetOf(address)] != 0;
    }
}
