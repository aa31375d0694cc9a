package dev.gluejdbc.function.loop;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps what was last prepared from some string arguments, such as a pattern and its options, while they stay the same. */
public final class Memo<T> {
    private final Function<Row, T> prepare;
    private final int[] arguments;
    private final Slice[] keys;
    private @Nullable T prepared;

    /** Those of the arguments that a call does not have are left out. */
    public Memo(Function<Row, T> prepare, int... arguments) {
        this.prepare = prepare;
        this.arguments = arguments;
        keys = new Slice[arguments.length];
    }

    public T get(Row row) {
        if (prepared == null || !isSame(row)) {
            prepared = prepare.apply(row);
            for (int index = 0; index < arguments.length && arguments[index] < row.size(); index++) {
                keys[index] = Slice.of(row.getSlice(arguments[index]).toArray());
            }
        }
        return prepared;
    }

    private boolean isSame(Row row) {
        for (int index = 0; index < arguments.length && arguments[index] < row.size(); index++) {
            Slice value = row.getSlice(arguments[index]);
            if (value.length() != keys[index].length() || !value.hasAt(0, keys[index])) {
                return false;
            }
        }
        return true;
    }
}
