package dev.gluejdbc.glue.write;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.glue.store.LocalStore;
import dev.gluejdbc.glue.store.Slice;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.DoubleVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.ListVector;
import dev.gluejdbc.vector.LongVector;
import dev.gluejdbc.vector.StructVector;
import dev.gluejdbc.vector.WideVector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A temporary file of batches whose columns are flat. It is gone when it is closed or the process ends. */
final class SpillFile implements AutoCloseable {
    private final Path folder;
    private final FileChannel channel;
    private final List<Type> types;
    private final FlatVector[] columns;
    private byte[] buffer = {};
    private long size;

    record Block(long offset, int length, int rows) {}

    SpillFile(List<Type> types, Path folder) {
        this.folder = folder;
        this.types = types;
        columns = types.stream().map(FlatVector::of).toArray(FlatVector[]::new);
        try {
            // Not through createDirectories alone, which refuses a link to a folder on Java 17.
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            channel = FileChannel.open(
                    Files.createTempFile(folder, "glue-jdbc-", ".rows"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException failure) {
            throw explain(failure);
        }
    }

    /** The most that the first rows of a column take in a block. */
    static long bytesOf(Type type, FlatVector column, int rows) {
        return bytesOf(compact(type, column, rows), rows);
    }

    /** A new copy of a nested column has its elements in the order of its rows, and nothing stale below a NULL. */
    private static FlatVector compact(Type type, FlatVector column, int rows) {
        if (!type.isNested()) {
            return column;
        }
        FlatVector copy = FlatVector.of(type);
        copy.reset(rows);
        copy.copyRange(column, 0, 0, rows);
        return copy;
    }

    private static int elementsOf(ListVector lists, int rows) {
        return Arrays.stream(lists.lengths(), 0, rows).sum();
    }

    private static long bytesOf(FlatVector column, int rows) {
        long bytes = 1L + rows;
        if (column instanceof ListVector lists) {
            return bytes + (long) Integer.BYTES * rows + bytesOf(lists.elements(), elementsOf(lists, rows));
        }
        if (column instanceof StructVector struct) {
            return bytes
                    + IntStream.range(0, struct.width())
                            .mapToLong(member -> bytesOf(struct.member(member), rows))
                            .sum();
        }
        if (column instanceof BytesVector strings) {
            for (int row = 0; row < rows; row++) {
                bytes += Integer.BYTES + (strings.isNull(row) ? 0L : strings.lengths()[row]);
            }
            return bytes;
        }
        return bytes + (column instanceof WideVector ? 2L : 1L) * Long.BYTES * rows;
    }

    Block write(Batch batch) {
        List<FlatVector> compact = IntStream.range(0, columns.length)
                .mapToObj(column -> compact(types.get(column), (FlatVector) batch.column(column), batch.size()))
                .toList();
        ByteBuffer out = bufferOf(Math.toIntExact(compact.stream()
                .mapToLong(column -> bytesOf(column, batch.size()))
                .sum()));
        compact.forEach(column -> encode(column, batch.size(), out));
        return append(buffer, out.position(), batch.size());
    }

    /** Sets aside bytes that are not rows. */
    Block write(byte[] bytes) {
        return append(bytes, bytes.length, 0);
    }

    byte[] bytes(Block block) {
        byte[] bytes = new byte[block.length()];
        fill(bytes, block);
        return bytes;
    }

    private Block append(byte[] bytes, int length, int rows) {
        try {
            LocalStore.writeFully(channel, bytes, length);
        } catch (IOException failure) {
            throw explain(failure);
        }
        size += length;
        return new Block(size - length, length, rows);
    }

    private void fill(byte[] target, Block block) {
        try {
            LocalStore.readFully(channel, new Slice(block.offset(), block.length(), target, 0));
        } catch (IOException failure) {
            throw explain(failure);
        }
    }

    /** The batch is valid until the next call. */
    Batch read(Block block) {
        ByteBuffer in = bufferOf(block.length());
        fill(buffer, block);
        for (FlatVector column : columns) {
            decode(in, block.rows(), column);
        }
        return new Batch(block.rows(), columns);
    }

    private ByteBuffer bufferOf(int length) {
        if (buffer.length < length) {
            buffer = new byte[length];
        }
        return ByteBuffer.wrap(buffer).order(ByteOrder.nativeOrder());
    }

    private static void encode(FlatVector column, int rows, ByteBuffer out) {
        boolean[] nulls = column.nulls();
        out.put((byte) (nulls == null ? 0 : 1));
        for (int row = 0; nulls != null && row < rows; row++) {
            out.put((byte) (nulls[row] ? 1 : 0));
        }
        if (column instanceof LongVector longs) {
            next(out, rows).asLongBuffer().put(longs.values(), 0, rows);
        } else if (column instanceof DoubleVector doubles) {
            next(out, rows).asDoubleBuffer().put(doubles.values(), 0, rows);
        } else if (column instanceof WideVector wide) {
            next(out, 2 * rows).asLongBuffer().put(wide.high(), 0, rows).put(wide.low(), 0, rows);
        } else if (column instanceof ListVector lists) {
            for (int row = 0; row < rows; row++) {
                out.putInt(lists.lengths()[row]);
            }
            encode(lists.elements(), elementsOf(lists, rows), out);
        } else if (column instanceof StructVector struct) {
            for (int member = 0; member < struct.width(); member++) {
                encode(struct.member(member), rows, out);
            }
        } else if (column instanceof BytesVector strings) {
            for (int row = 0; row < rows; row++) {
                if (!strings.isNull(row)) {
                    out.putInt(strings.lengths()[row])
                            .put(strings.data(), strings.starts()[row], strings.lengths()[row]);
                }
            }
        }
    }

    private void decode(ByteBuffer in, int rows, FlatVector column) {
        column.reset(rows);
        if (in.get() != 0) {
            boolean[] nulls = column.writableNulls();
            for (int row = 0; row < rows; row++) {
                nulls[row] = in.get() != 0;
            }
        }
        if (column instanceof LongVector longs) {
            next(in, rows).asLongBuffer().get(longs.values(), 0, rows);
        } else if (column instanceof DoubleVector doubles) {
            next(in, rows).asDoubleBuffer().get(doubles.values(), 0, rows);
        } else if (column instanceof WideVector wide) {
            next(in, 2 * rows).asLongBuffer().get(wide.high(), 0, rows).get(wide.low(), 0, rows);
        } else if (column instanceof ListVector lists) {
            for (int row = 0; row < rows; row++) {
                lists.allocate(row, in.getInt());
            }
            decode(in, elementsOf(lists, rows), lists.elements());
        } else if (column instanceof StructVector struct) {
            for (int member = 0; member < struct.width(); member++) {
                decode(in, rows, struct.member(member));
            }
        } else if (column instanceof BytesVector strings) {
            strings.borrow(buffer);
            for (int row = 0; row < rows; row++) {
                strings.lengths()[row] = strings.isNull(row) ? 0 : in.getInt();
                strings.starts()[row] = in.position();
                in.position(in.position() + strings.lengths()[row]);
            }
        }
    }

    /** A view of the next so many values of eight bytes, which the buffer then skips. */
    private static ByteBuffer next(ByteBuffer buffer, int values) {
        ByteBuffer view = buffer.slice().order(buffer.order());
        buffer.position(buffer.position() + values * Long.BYTES);
        return view;
    }

    private QueryException explain(IOException failure) {
        return LocalStore.explain("set rows aside in the temp_directory " + folder, failure);
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException failure) {
            throw explain(failure);
        }
    }
}
