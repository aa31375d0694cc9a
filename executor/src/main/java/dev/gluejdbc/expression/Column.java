package dev.gluejdbc.expression;

import dev.gluejdbc.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of a plan, and a reference to it. The id is unique in a statement; the name is only for people. */
public record Column(int id, String name, Type type) implements Expression {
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
