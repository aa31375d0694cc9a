package dev.gluejdbc.formats;

import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.UnreadableType;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.RowWidth;
import dev.gluejdbc.vector.Vector;
import java.util.stream.Stream;

/** Keeps a batch to a few megabytes, however many columns it has and however long their values are. */
public final class BatchSize {
    /** Of strings and list elements. A batch may have one row more than fits. */
    public static final int USUAL_BYTES = 4 << 20;

    /** Enough for full batches of 200 columns. */
    private static final int MAX_SLOT_BYTES = 4 << 20;

    private BatchSize() {}

    /** The most rows of a batch with columns of these types. It is for the reader to refuse one that is unreadable. */
    public static int rowsOf(Stream<Type> columns) {
        return RowWidth.ofSlots(columns.filter(type -> !(type instanceof UnreadableType))
                        .toList())
                .rowsIn(MAX_SLOT_BYTES);
    }

    /** How many of the first {@code count} rows it takes to pass the usual size; all of them if they do not. */
    static int rowsWithin(Vector values, int count) {
        int[] ids = values instanceof DictionaryVector encoded ? encoded.ids() : null;
        FlatVector flat = values instanceof DictionaryVector encoded
                ? encoded.dictionary().values()
                : (FlatVector) values;
        int rows = 0;
        for (long bytes = 0; rows < count && bytes < USUAL_BYTES; rows++) {
            bytes += flat.contentBytes(ids == null ? rows : ids[rows]);
        }
        return rows;
    }
}
