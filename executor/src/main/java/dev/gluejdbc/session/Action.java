package dev.gluejdbc.session;

import dev.gluejdbc.spi.Field;
import java.util.List;

/** A statement whose names are resolved. Making one changes nothing. */
sealed interface Action {
    /** What EXPLAIN shows. */
    String explain();

    /** A statement that returns rows. */
    non-sealed interface Reading extends Action {
        List<Field> fields();

        Rows open(long maxRows);
    }

    /** A statement that changes a catalog or the session. */
    non-sealed interface Changing extends Action {
        /** Makes the change, and returns the number of rows written. */
        long apply();

        /** The same, with a number for each set of values that it has taken. */
        default List<Long> applyToSets() {
            return List.of(apply());
        }
    }
}
