package dev.gluejdbc.formats;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.kernel.Apart;
import dev.gluejdbc.vector.Vector;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One field of the rows being read. It names the place in failures, and does not read the same rows twice running. */
final class FieldCursor {
    private final FileBinding binding;
    private final int field;
    private final ColumnReader stored;
    private final ColumnReader reader;
    private @Nullable Selection lastRows;
    private @Nullable Vector lastValues;

    /** Rows that do not fit are read again, so it stays near to how many do. */
    private int rowsToMeasure = 64;

    FieldCursor(FileBinding binding, int field, Map<Integer, ColumnReader> columns) {
        this.binding = binding;
        this.field = field;
        stored = binding.storedReader(field, columns);
        reader = binding.converted(field, stored);
    }

    int seek(int row) {
        try {
            return Apart.count(() -> reader.seek(row));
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

    /** The rows, or as many of the first as make a batch. They are measured before a conversion could copy them. */
    Selection fitting(Selection rows) {
        try {
            if (rows.count() == 1 || !stored.mayBeBulky()) {
                return rows;
            }
            Selection measured = rows.count() <= rowsToMeasure ? rows : rows.part(0, rowsToMeasure);
            Vector values = Apart.get(() -> stored.read(measured));
            lastValues = reader.equals(stored) ? values : null;
            lastRows = measured;
            int count = BatchSize.rowsWithin(values, measured.count());
            if (count < measured.count() || count == rowsToMeasure) {
                rowsToMeasure = 2 * count;
            }
            return count == measured.count() ? measured : measured.part(0, count);
        } catch (QueryException failure) {
            throw binding.locate(field, failure);
        }
    }

    Vector read(Selection rows) {
        if (lastValues == null || rows != lastRows) {
            try {
                lastValues = Apart.get(() -> reader.read(rows));
            } catch (QueryException failure) {
                throw binding.locate(field, failure);
            }
            lastRows = rows;
        }
        return lastValues;
    }
}
