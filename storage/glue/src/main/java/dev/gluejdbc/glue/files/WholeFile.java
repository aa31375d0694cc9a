package dev.gluejdbc.glue.files;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.cell.Utf8;
import dev.gluejdbc.formats.row.Cuts;
import dev.gluejdbc.formats.row.RowFormat;
import dev.gluejdbc.formats.row.RowParser;
import dev.gluejdbc.formats.row.RowRequest;
import dev.gluejdbc.glue.scan.FileFormat;
import dev.gluejdbc.memory.MemoryAccount;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.FlatVector;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A file as one row, whose only column holds its bytes as they are stored. */
record WholeFile() implements RowFormat {
    /** A value must fit an array, with room to copy it. */
    static final int MAX_BYTES = 1 << 30;

    private static final int BLOCK_BYTES = 64 << 10;

    static boolean is(FileFormat format) {
        return format instanceof FileFormat.Rows rows && rows.format() instanceof WholeFile;
    }

    @Override
    public Cuts cuts() {
        return Cuts.NOWHERE;
    }

    @Override
    public boolean namesOwnCodec() {
        return true;
    }

    @Override
    public RowParser open(InputStream plain, RowRequest request) {
        return new RowParser() {
            private boolean done;

            @Override
            public int parse(FlatVector[] vectors) throws IOException {
                if (done) {
                    return 0;
                }
                done = true;
                for (FlatVector content : vectors) {
                    read(plain, request, (BytesVector) content);
                }
                return 1;
            }
        };
    }

    private static void read(InputStream plain, RowRequest request, BytesVector content) throws IOException {
        byte[] bytes = readAll(plain, request.memory());
        int length = bytes.length;
        if (request.columns().get(0).type() == SimpleType.VARCHAR && !Utf8.isValid(bytes, 0, length)) {
            throw new QueryException(SqlState.INVALID_CAST, "It is not UTF-8 text. Read it with read_blob.");
        }
        content.reset(1);
        content.borrow(bytes);
        content.starts()[0] = 0;
        content.lengths()[0] = length;
    }

    /** In small blocks at first, so that a file that is too large is refused before any large array is made. */
    private static byte[] readAll(InputStream plain, Reservation memory) throws IOException {
        List<byte[]> blocks = new ArrayList<>();
        int length = 0;
        byte[] block;
        do {
            block = plain.readNBytes(BLOCK_BYTES);
            memory.grow(block.length);
            blocks.add(block);
            length += block.length;
            if (length >= MAX_BYTES) {
                throw new QueryException(SqlState.LIMIT_EXCEEDED, "A value must be smaller than 1 GiB.");
            }
            MemoryAccount.requireArrayFits(length);
        } while (block.length == BLOCK_BYTES);
        memory.replace(length, length);
        ByteBuffer whole = ByteBuffer.allocate(length);
        blocks.forEach(whole::put);
        return whole.array();
    }
}
