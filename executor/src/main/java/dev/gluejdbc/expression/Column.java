package dev.gluejdbc.expression;

import dev.gluejdbc.type.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A column of a plan, and a reference to it. The id is unique in a statement; the name is only for people. */
public record Column(int id, String name, Type type) implements Expression {
    /** The place of each column in a list. */
    public static Map<Column, Integer> positions(List<Column> columns) {
        Map<Column, Integer> positions = new HashMap<>();
        for (int position = 0; position < columns.size(); position++) {
            positions.putIfAbsent(columns.get(position), position);
        }
        return positions;
    }

    @Override
    public List<Expression> children() {
        return List.of();
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Column column && id == column.id;
    }

    /** Scattered, since the JDK's immutable sets search a run of consecutive hashes one by one. */
    @Override
    public int hashCode() {
        return id * 0x9E3779B9;
    }
}
