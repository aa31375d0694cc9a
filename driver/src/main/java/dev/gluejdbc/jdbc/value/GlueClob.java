package dev.gluejdbc.jdbc.value;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.jdbc.AbstractStatement;
import dev.gluejdbc.jdbc.Failures;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Text in memory. It is a copy, so changing it changes no table. Positions count from 1. */
public final class GlueClob implements NClob {
    private @Nullable StringBuilder text;

    public GlueClob(String text) {
        this.text = new StringBuilder(text);
    }

    @Override
    public long length() throws SQLException {
        return text().length();
    }

    @Override
    public String getSubString(long position, int length) throws SQLException {
        Failures.requireNotNegative("length", length);
        return exactly(position, Math.min(length, length() - indexOf(position)));
    }

    @Override
    public Reader getCharacterStream() throws SQLException {
        return getCharacterStream(1, length());
    }

    @Override
    public Reader getCharacterStream(long position, long length) throws SQLException {
        return new StringReader(exactly(position, length));
    }

    @Override
    public InputStream getAsciiStream() throws SQLException {
        return new ByteArrayInputStream(text().toString().getBytes(StandardCharsets.US_ASCII));
    }

    @Override
    public long position(String pattern, long start) throws SQLException {
        Failures.requireGiven("pattern", pattern);
        int found = start > length() ? -1 : text().indexOf(pattern, indexOf(start));
        return found < 0 ? -1 : found + 1L;
    }

    @Override
    public long position(Clob pattern, long start) throws SQLException {
        Failures.requireGiven("pattern", pattern);
        return position(pattern.getSubString(1, AbstractStatement.saturate(pattern.length())), start);
    }

    @Override
    public int setString(long position, String part) throws SQLException {
        Failures.requireGiven("text", part);
        int index = indexOf(position);
        text().replace(index, index + part.length(), part);
        return part.length();
    }

    @Override
    public int setString(long position, String whole, int offset, int length) throws SQLException {
        return setString(position, new GlueClob(Failures.requireGiven("text", whole)).exactly(offset + 1L, length));
    }

    @Override
    public OutputStream setAsciiStream(long position) throws SQLException {
        Writer writer = setCharacterStream(position);
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                writer.write(Byte.toUnsignedInt((byte) value));
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                writer.write(new String(bytes, offset, length, StandardCharsets.ISO_8859_1));
            }
        };
    }

    @Override
    public Writer setCharacterStream(long position) throws SQLException {
        int start = indexOf(position);
        StringBuilder target = text();
        return new Writer() {
            private int next = start;

            @Override
            public void write(char[] characters, int offset, int length) {
                target.replace(next, next + length, new String(characters, offset, length));
                next += length;
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
    }

    @Override
    public void truncate(long length) throws SQLException {
        text = new StringBuilder(exactly(1, length));
    }

    @Override
    public void free() {
        text = null;
    }

    @Override
    public String toString() {
        return text == null ? "" : text.toString();
    }

    /** A part that must lie within the whole. */
    String exactly(long position, long length) throws SQLException {
        int start = indexOf(position);
        if (length < 0 || length > length() - start) {
            throw SqlState.INVALID_ARGUMENT.toJdbc(
                    "A value of length %d has no part of length %d at %d.".formatted(length(), length, position));
        }
        return text().substring(start, start + (int) length);
    }

    /** The place just after the end is a position too. */
    private int indexOf(long position) throws SQLException {
        if (position < 1 || position > length() + 1) {
            throw SqlState.INVALID_ARGUMENT.toJdbc(
                    "A value of length %d has no position %d. The first is 1.".formatted(length(), position));
        }
        return (int) position - 1;
    }

    private StringBuilder text() throws SQLException {
        if (text == null) {
            throw SqlState.INVALID_STATE.toJdbc("The value has been freed.");
        }
        return text;
    }
}
