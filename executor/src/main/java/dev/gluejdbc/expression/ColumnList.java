package dev.gluejdbc.expression;

import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;

/** An immutable list that finds a column at once, however many it has. */
public final class ColumnList extends AbstractList<Column> implements RandomAccess {
    private final List<Column> columns;
    private final Map<Column, Integer> positions = new HashMap<>();

    private ColumnList(List<Column> columns) {
        this.columns = List.copyOf(columns);
        for (int position = 0; position < this.columns.size(); position++) {
            positions.putIfAbsent(this.columns.get(position), position);
        }
    }

    /** The list itself, if it is one already. */
    public static ColumnList of(List<Column> columns) {
        return columns instanceof ColumnList indexed ? indexed : new ColumnList(columns);
    }

    /** The place of a column that must be there. */
    public int positionOf(Column column) {
        return Objects.requireNonNull(positions.get(column), () -> column + " is not among " + columns);
    }

    @Override
    public int indexOf(Object column) {
        return positions.getOrDefault(column, -1);
    }

    @Override
    public boolean contains(Object column) {
        return positions.containsKey(column);
    }

    @Override
    public Column get(int index) {
        return columns.get(index);
    }

    @Override
    public int size() {
        return columns.size();
    }
}
