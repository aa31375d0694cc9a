package dev.gluejdbc.jdbc.value;

import dev.gluejdbc.jdbc.AbstractStatement;
import dev.gluejdbc.jdbc.Failures;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Blob;
import java.sql.SQLException;

/** Bytes in memory. Each is kept as one character of a {@link GlueClob}, which has the same operations. */
public final class GlueBlob implements Blob {
    private final GlueClob content;

    public GlueBlob(byte[] bytes) {
        content = new GlueClob(new String(bytes, StandardCharsets.ISO_8859_1));
    }

    @Override
    public long length() throws SQLException {
        return content.length();
    }

    @Override
    public byte[] getBytes(long position, int length) throws SQLException {
        return content.getSubString(position, length).getBytes(StandardCharsets.ISO_8859_1);
    }

    @Override
    public InputStream getBinaryStream() throws SQLException {
        return getBinaryStream(1, length());
    }

    @Override
    public InputStream getBinaryStream(long position, long length) throws SQLException {
        return new ByteArrayInputStream(content.exactly(position, length).getBytes(StandardCharsets.ISO_8859_1));
    }

    @Override
    public long position(byte[] pattern, long start) throws SQLException {
        return content.position(characters(pattern), start);
    }

    @Override
    public long position(Blob pattern, long start) throws SQLException {
        Failures.requireGiven("pattern", pattern);
        return position(pattern.getBytes(1, AbstractStatement.saturate(pattern.length())), start);
    }

    @Override
    public int setBytes(long position, byte[] bytes) throws SQLException {
        return content.setString(position, characters(bytes));
    }

    @Override
    public int setBytes(long position, byte[] bytes, int offset, int length) throws SQLException {
        return content.setString(position, characters(bytes), offset, length);
    }

    @Override
    public OutputStream setBinaryStream(long position) throws SQLException {
        return content.setAsciiStream(position);
    }

    @Override
    public void truncate(long length) throws SQLException {
        content.truncate(length);
    }

    @Override
    public void free() {
        content.free();
    }

    private static String characters(byte[] bytes) throws SQLException {
        return new String(Failures.requireGiven("array of bytes", bytes), StandardCharsets.ISO_8859_1);
    }
}
