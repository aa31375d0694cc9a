package dev.gluejdbc.type;

/** The types that take no parameters. */
public enum SimpleType implements Type {
    /** The type of a bare NULL, which converts to any other. */
    NULL("\"NULL\"", Form.LONG),
    /** 0 or 1. */
    BOOLEAN("BOOLEAN", Form.LONG),
    TINYINT("TINYINT", Form.LONG),
    SMALLINT("SMALLINT", Form.LONG),
    INTEGER("INTEGER", Form.LONG),
    BIGINT("BIGINT", Form.LONG),
    HUGEINT("HUGEINT", Form.WIDE),
    /** Held as a double that is always exactly a float. */
    FLOAT("FLOAT", Form.DOUBLE),
    DOUBLE("DOUBLE", Form.DOUBLE),
    /** UTF-8. */
    VARCHAR("VARCHAR", Form.BYTES),
    BLOB("BLOB", Form.BYTES),
    /** Days since 1970-01-01. */
    DATE("DATE", Form.LONG),
    /** Microseconds since midnight. */
    TIME("TIME", Form.LONG),
    /** Microseconds since 1970-01-01 00:00 on a wall clock. */
    TIMESTAMP("TIMESTAMP", Form.LONG),
    /** Microseconds since 1970-01-01 00:00 UTC. */
    TIMESTAMPTZ("TIMESTAMP WITH TIME ZONE", Form.LONG),
    INTERVAL("INTERVAL", Form.INTERVAL),
    /** The 128 bits with the highest one flipped, so that signed order is the order of the text. */
    UUID("UUID", Form.WIDE);

    private final String spelling;
    private final Form form;

    SimpleType(String spelling, Form form) {
        this.spelling = spelling;
        this.form = form;
    }

    @Override
    public Form form() {
        return form;
    }

    @Override
    public boolean isInteger() {
        return this == TINYINT || this == SMALLINT || this == INTEGER || this == BIGINT || this == HUGEINT;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
