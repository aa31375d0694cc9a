package dev.gluejdbc.execution.rows;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.ColumnList;
import dev.gluejdbc.type.Type;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;

/** A layout is the list of columns that a batch holds; this is where ids become positions. */
public final class Layouts {
    private Layouts() {}

    public static int[] positions(List<Column> wanted, List<Column> layout) {
        return wanted.stream().mapToInt(ColumnList.of(layout)::positionOf).toArray();
    }

    public static List<Type> types(List<Column> layout) {
        return layout.stream().map(Column::type).toList();
    }

    /** The columns of the first list, in its order, that are also among the second. */
    public static List<Column> retain(List<Column> first, Collection<Column> second) {
        return ColumnList.of(first.stream()
                .filter((second instanceof ColumnList ? second : new HashSet<>(second))::contains)
                .toList());
    }

    /** The columns of both, each once. */
    public static List<Column> union(Collection<Column> first, Collection<Column> second) {
        return ColumnList.of(
                Stream.concat(first.stream(), second.stream()).distinct().toList());
    }
}
