package dev.gluejdbc.console.output;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;

/** A column of a result. */
record Column(String label, String type, Kind kind) {
    enum Kind {
        NUMBER,
        BOOLEAN,
        /** A date or time. */
        TEMPORAL,
        /** A list, struct or map, or JSON. */
        NESTED,
        TEXT
    }

    static Column of(ResultSetMetaData columns, int number) throws SQLException {
        String type = columns.getColumnTypeName(number);
        Kind kind = switch (columns.getColumnType(number)) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.DECIMAL, Types.REAL, Types.DOUBLE ->
                Kind.NUMBER;
            case Types.BOOLEAN -> Kind.BOOLEAN;
            case Types.DATE, Types.TIME, Types.TIME_WITH_TIMEZONE, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
                Kind.TEMPORAL;
            case Types.ARRAY, Types.STRUCT -> Kind.NESTED;
            default ->
                type.startsWith("MAP(") || type.equals("JSON") || type.equals("VARIANT") ? Kind.NESTED : Kind.TEXT;
        };
        return new Column(columns.getColumnLabel(number), type, kind);
    }

    boolean isNumber() {
        return kind == Kind.NUMBER;
    }

    /** Whether a value can still be read when it is spread over several lines. */
    boolean wraps() {
        return kind == Kind.TEXT || kind == Kind.NESTED;
    }
}
