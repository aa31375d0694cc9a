package dev.gluejdbc.spill;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.ByteSizes;
import dev.gluejdbc.runtime.Cost;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.runtime.Settings;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.function.LongUnaryOperator;

/**
 * A temporary file that any thread may append to and read. Only the user can open it. The system removes it when it is
 * closed, or when the process ends in whichever way.
 */
public final class SpillFile implements AutoCloseable {
    /** From the bytes that the disk has free to those that a statement may take. */
    public static final Setting<LongUnaryOperator> MAX_SIZE = new Setting<>(
            "max_temp_directory_size",
            "The most that one statement may keep in temp_directory: 20GB, a share of the free disk space, or none.",
            "90%",
            SpillFile::parseSize);

    /** The JDK moves bytes through a native buffer as large as the call, which each thread then keeps. */
    private static final int MAX_TRANSFER_BYTES = 256 << 10;

    private final QueryContext context;
    private final Path folder;
    private final long maxBytes;
    private final FileChannel channel;
    private long size;

    public record Block(long offset, int length) {}

    public SpillFile(QueryContext context) {
        this.context = context;
        folder = context.setting(Settings.TEMP_DIRECTORY);
        try {
            // Not through createDirectories alone, which refuses a link to a folder on Java 17.
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            maxBytes = context.setting(MAX_SIZE).applyAsLong(folder.toFile().getUsableSpace() + heldByStatement());
            channel = FileChannel.open(
                    Files.createTempFile(folder, "glue-jdbc-", ".rows"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException failure) {
            throw explain(failure);
        }
    }

    public Block append(byte[] bytes, int length) {
        Block block = allot(length);
        try {
            for (int done = 0; done < length; ) {
                done += channel.write(stretch(bytes, done, length), block.offset() + done);
            }
        } catch (IOException failure) {
            throw explain(failure);
        }
        return block;
    }

    private synchronized Block allot(int length) {
        if (!channel.isOpen()) {
            throw explain(new ClosedChannelException());
        }
        if (heldByStatement() + length > maxBytes) {
            throw new QueryException(
                    SqlState.DISK_FULL,
                    ("The statement needs more than %s in the temp_directory %s, and max_temp_directory_size is %s."
                                    + " Raise that or memory_limit, free some space, or name a folder on a larger disk.")
                            .formatted(
                                    ByteSizes.format(maxBytes),
                                    folder,
                                    context.settings().shown(MAX_SIZE)));
        }
        context.meter().add(Cost.SPILLED_BYTES, length);
        context.meter().add(Cost.TEMPORARY_BYTES, length);
        size += length;
        return new Block(size - length, length);
    }

    /** Fills the start of the target. */
    public void read(Block block, byte[] target) {
        try {
            for (int done = 0; done < block.length(); ) {
                int read = channel.read(stretch(target, done, block.length()), block.offset() + done);
                if (read < 0) {
                    throw new EOFException();
                }
                done += read;
            }
        } catch (IOException failure) {
            throw explain(failure);
        }
    }

    private static ByteBuffer stretch(byte[] bytes, int from, int to) {
        return ByteBuffer.wrap(bytes, from, Math.min(MAX_TRANSFER_BYTES, to - from));
    }

    private long heldByStatement() {
        return context.meter().total().get(Cost.TEMPORARY_BYTES);
    }

    private QueryException explain(IOException failure) {
        // The system's own words for a full disk vary with its language.
        boolean isFull = Files.isDirectory(folder) && folder.toFile().getUsableSpace() < MAX_TRANSFER_BYTES;
        return new QueryException(
                isFull
                        ? SqlState.DISK_FULL
                        : failure instanceof AccessDeniedException ? SqlState.ACCESS_DENIED : SqlState.IO_ERROR,
                "Cannot set rows aside in the temp_directory %s: %s. Name another folder, or raise memory_limit."
                        .formatted(folder, isFull ? "the disk is full" : failure),
                failure);
    }

    @Override
    public synchronized void close() {
        context.meter().add(Cost.TEMPORARY_BYTES, -size);
        size = 0;
        try {
            channel.close();
        } catch (IOException failure) {
            throw explain(failure);
        }
    }

    private static LongUnaryOperator parseSize(String text) {
        if (ByteSizes.parse(text, Map.of("%", 1.0)).isEmpty()) {
            throw Setting.invalid(MAX_SIZE.name(), text, "a size such as 20GB or 50%, or none");
        }
        return free -> ByteSizes.parse(text, Map.of("%", free / 100.0)).orElseThrow();
    }
}
