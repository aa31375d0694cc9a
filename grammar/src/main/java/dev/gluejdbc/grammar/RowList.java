package dev.gluejdbc.grammar;

import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The rows of a VALUES list. Those that the lexer has packed stay so, and reading in order unpacks each pack once. */
final class RowList extends AbstractList<List<ExpressionSyntax>> implements RandomAccess {
    private record Unpacked(int start, List<List<ExpressionSyntax>> rows) {}

    /** By the index of their first row. */
    private final NavigableMap<Integer, Supplier<List<List<ExpressionSyntax>>>> parts = new TreeMap<>();

    private int size;
    private volatile Unpacked latest = new Unpacked(0, List.of());

    void append(List<ExpressionSyntax> row) {
        parts.put(size++, () -> List.of(row));
    }

    void append(PlainRows rows) {
        parts.put(size, rows::build);
        size += rows.count();
    }

    @Override
    public List<ExpressionSyntax> get(int index) {
        Objects.checkIndex(index, size);
        Unpacked part = latest;
        if (index < part.start || index >= part.start + part.rows.size()) {
            Map.Entry<Integer, Supplier<List<List<ExpressionSyntax>>>> entry =
                    Objects.requireNonNull(parts.floorEntry(index));
            part = new Unpacked(entry.getKey(), entry.getValue().get());
            latest = part;
        }
        return part.rows.get(index - part.start);
    }

    @Override
    public int size() {
        return size;
    }
}
