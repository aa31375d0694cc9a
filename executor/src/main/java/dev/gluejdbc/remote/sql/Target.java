package dev.gluejdbc.remote.sql;

import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.Scannable;
import dev.gluejdbc.type.Type;
import java.util.List;
import java.util.Optional;

/** What the writer of a query must know about the remote engine's tables, and about the reader of the result. */
public interface Target {
    /** Why the remote engine cannot read the table as we do, as a sentence; empty if it can. */
    Optional<String> refusal(Scannable table);

    /** The qualified and quoted name of a table that is not refused. */
    String name(Scannable table);

    /** The same for a field that the query reads. */
    default Optional<String> refusal(Scannable table, Field field) {
        return Optional.empty();
    }

    /**
     * SQL that gives a field the type and value that it has here, from SQL that refers to the remote column.
     *
     * @param filters those of the scan that read the field
     */
    default String read(Scannable table, Field field, String column, List<Expression> filters) {
        return column;
    }

    /** The bytes of the longest query that the engine takes. The default is Trino's. */
    default int maxLength() {
        return 1_000_000;
    }

    /** SQL that makes a result's column fit to be sent. {@code value} needs no parentheses, and may be repeated. */
    String encode(String value, Type type);
}
