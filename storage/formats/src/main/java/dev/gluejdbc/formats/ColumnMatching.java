package dev.gluejdbc.formats;

import dev.gluejdbc.spi.Field;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** How a table's fields find their columns in a file. */
public enum ColumnMatching {
    /** The column with the same name; failing that, the first whose name differs only in case. */
    BY_NAME,
    BY_POSITION;

    public static final int MISSING = -1;

    /** For each field, the index of its column or {@link #MISSING}. */
    public int[] match(List<Field> fields, List<Field> columns) {
        int[] matches = new int[fields.size()];
        if (this == BY_POSITION) {
            Arrays.setAll(matches, field -> field < columns.size() ? field : MISSING);
            return matches;
        }
        Map<String, Integer> exact = new HashMap<>();
        Map<String, Integer> folded = new HashMap<>();
        for (int column = 0; column < columns.size(); column++) {
            String name = columns.get(column).name();
            exact.putIfAbsent(name, column);
            folded.putIfAbsent(name.toLowerCase(Locale.ROOT), column);
        }
        for (int field = 0; field < matches.length; field++) {
            String name = fields.get(field).name();
            Integer column = exact.get(name);
            matches[field] = column != null ? column : folded.getOrDefault(name.toLowerCase(Locale.ROOT), MISSING);
        }
        return matches;
    }
}
