package dev.gluejdbc.it.soak;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A query's result, checked row by row. A wrong one throws {@link AssertionError}. */
final class Reading {
    private final Query query;
    private final ResultSet result;
    private long read;

    Reading(Query query, Statement statement) throws SQLException {
        this.query = query;
        this.result = statement.executeQuery(query.sql());
    }

    ResultSet result() {
        return result;
    }

    void readAtMost(long count) throws SQLException {
        for (long left = count; left > 0; left--) {
            boolean found = result.next();
            if (found != (read < query.rows()) || (found && !query.check().holds(result, read))) {
                throw new AssertionError("Row %d is %s: %s".formatted(read, found ? "wrong" : "missing", query.sql()));
            }
            if (!found) {
                return;
            }
            read++;
        }
    }

    void readAll() throws SQLException {
        readAtMost(Long.MAX_VALUE);
    }
}
