package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.type.Type;

/** Gives out the column ids of one statement. */
public final class ColumnFactory {
    private int nextId;

    public Column create(String name, Type type) {
        return new Column(nextId++, name, type);
    }

    public Column copyOf(Column column) {
        return create(column.name(), column.type());
    }

    /** An id for a {@link With}. */
    public int createSharedId() {
        return nextId++;
    }
}
