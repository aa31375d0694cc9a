package dev.gluejdbc.console.output;

import dev.gluejdbc.jdbc.value.JsonText;
import java.io.Flushable;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a result that are to be printed. Columns count from 0. */
public final class Rows {
    private static final int PAGE_ROWS = 1000;
    private static final int PAGE_CHARACTERS = 4 << 20;

    private final ResultSet result;
    private final long limit;
    private final Flushable output;
    private final List<Column> columns = new ArrayList<>();
    private long count;
    private boolean ended;
    private boolean cut;

    /** @param output is flushed after each page, and fails if nobody reads it any more */
    public Rows(ResultSet result, long limit, Flushable output) throws SQLException {
        this.result = result;
        this.limit = limit;
        this.output = output;
        ResultSetMetaData metaData = result.getMetaData();
        for (int number = 1; number <= metaData.getColumnCount(); number++) {
            columns.add(Column.of(metaData, number));
        }
    }

    public static String counted(long rows) {
        return rows + (rows == 1 ? " row" : " rows");
    }

    List<Column> columns() {
        return columns;
    }

    boolean next() throws SQLException, IOException {
        if (count > 0 && count % PAGE_ROWS == 0) {
            output.flush();
        }
        if (!ended) {
            boolean more = result.next();
            cut = more && count == limit;
            ended = !more || cut;
            count += ended ? 0 : 1;
        }
        return !ended;
    }

    @Nullable
    String text(int column) throws SQLException {
        return result.getString(column + 1);
    }

    @Nullable
    JsonText json(int column) throws SQLException {
        return result.getObject(column + 1, JsonText.class);
    }

    /** The next rows as text; none at the end. */
    List<List<@Nullable String>> nextPage() throws SQLException, IOException {
        output.flush();
        List<List<@Nullable String>> page = new ArrayList<>();
        long characters = 0;
        while (page.size() < PAGE_ROWS && characters < PAGE_CHARACTERS && next()) {
            List<@Nullable String> row = new ArrayList<>(columns.size());
            for (int column = 0; column < columns.size(); column++) {
                String value = text(column);
                characters += value == null ? 0 : value.length();
                row.add(value);
            }
            page.add(row);
        }
        return page;
    }

    long count() {
        return count;
    }

    /** Whether exactly one row has been read, and no other follows. */
    boolean isSingle() {
        return count == 1 && ended && !cut;
    }

    /** How many rows there were. */
    String summary() {
        return cut ? "first " + counted(count) + "; .maxrows shows more" : counted(count);
    }
}
