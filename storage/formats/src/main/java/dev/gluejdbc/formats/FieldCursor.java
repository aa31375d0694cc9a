package dev.gluejdbc.formats;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.vector.Vector;
import org.jspecify.annotations.Nullable;

/** One field of the rows being read. It names the place in failures, and does not read the same rows twice running. */
final class FieldCursor {
    private final FileBinding binding;
    private final int field;
    private final ColumnReader reader;
    private @Nullable Selection lastRows;
    private @Nullable Vector lastValues;

    FieldCursor(FileBinding binding, int field, ColumnReader reader) {
        this.binding = binding;
        this.field = field;
        this.reader = reader;
    }

    int seek(int row) {
        try {
            return reader.seek(row);
        } catch (QueryException failure) {
            throw binding.locate(field, failure);
        }
    }

    void load() {
        try {
            reader.load();
        } catch (QueryException failure) {
            throw binding.locate(field, failure);
        }
    }

    Vector read(Selection rows) {
        if (lastValues == null || rows != lastRows) {
            try {
                lastValues = reader.read(rows);
            } catch (QueryException failure) {
                throw binding.locate(field, failure);
            }
            lastRows = rows;
        }
        return lastValues;
    }
}
