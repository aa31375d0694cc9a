package dev.gluejdbc.plan;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.grammar.StatementSize;
import dev.gluejdbc.type.Type;

/** Gives out the column ids of one statement. */
public final class ColumnFactory {
    private int nextId;

    public Column create(String name, Type type) {
        if (nextId > StatementSize.MAX_TOKENS) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED,
                    "The tables and subqueries of the statement have more than %d columns in all. Split it, or raise -Xmx."
                            .formatted(StatementSize.MAX_TOKENS));
        }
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
