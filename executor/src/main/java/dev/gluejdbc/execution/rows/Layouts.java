package dev.gluejdbc.execution.rows;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.type.Type;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** A layout is the list of columns that a batch holds; this is where ids become positions. */
public final class Layouts {
    private Layouts() {}

    public static int[] positions(List<Column> wanted, List<Column> layout) {
        Map<Column, Integer> positions = new HashMap<>();
        for (int position = 0; position < layout.size(); position++) {
            positions.put(layout.get(position), position);
        }
        return wanted.stream()
                .mapToInt(column ->
                        Objects.requireNonNull(positions.get(column), () -> column + " is not among " + layout))
                .toArray();
    }

    public static List<Type> types(List<Column> layout) {
        return layout.stream().map(Column::type).toList();
    }

    /** The columns of the first list, in its order, that are also among the second. */
    public static List<Column> retain(List<Column> first, Collection<Column> second) {
        return first.stream().filter(Set.copyOf(second)::contains).toList();
    }

    /** The columns of both, each once. */
    public static List<Column> union(Collection<Column> first, Collection<Column> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }
}
