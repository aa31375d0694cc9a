package dev.gluejdbc.glue.metastore;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.store.LocalStore;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** The files of a {@link DirectoryMetastore}. Each changes in one step, so only writers need the lock. */
final class CatalogFolder {
    private static final String FORMAT_VERSION = "1";
    private static final String VERSION_FILE = "format.version";
    private static final Duration LOCK_PATIENCE = Duration.ofSeconds(30);
    private static final Duration LOCK_PAUSE = Duration.ofMillis(5);

    /**
     * A file lock belongs to the process, which loses it when any of its threads closes the file. A string literal is
     * the same object for every copy of the driver in the JVM.
     */
    private static final Object PROCESS_LOCK = "glue-jdbc catalog lock";

    private final Path root;

    @FunctionalInterface
    interface Work<T> {
        T run() throws IOException;
    }

    CatalogFolder(Path root) {
        this.root = root;
    }

    Path root() {
        return root;
    }

    boolean exists() {
        return Files.exists(root.resolve(VERSION_FILE));
    }

    /** Runs {@code setUp} if there is no catalog here yet, and refuses one of another format. */
    void open(Work<?> setUp) throws IOException {
        Path version = root.resolve(VERSION_FILE);
        if (!Files.exists(version)) {
            Files.createDirectories(root);
            locked(() -> {
                if (!Files.exists(version)) {
                    setUp.run();
                    write(version, (FORMAT_VERSION + "\n").getBytes(StandardCharsets.UTF_8));
                }
                return true;
            });
        }
        String found = Files.readString(version).strip();
        if (!found.equals(FORMAT_VERSION)) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED,
                    "The catalog in %s has format version %s, and this driver reads version %s. Use a newer driver."
                            .formatted(root, found, FORMAT_VERSION));
        }
    }

    /** Excludes every other writer, in this process or another. */
    <T> T locked(Work<T> work) throws IOException {
        synchronized (PROCESS_LOCK) {
            try (FileChannel channel =
                    FileChannel.open(root.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                long deadline = System.nanoTime() + LOCK_PATIENCE.toNanos();
                while (!tryLock(channel)) {
                    if (System.nanoTime() - deadline > 0) {
                        throw new IOException(
                                "another process has held its lock for " + LOCK_PATIENCE.toSeconds() + " seconds");
                    }
                    LockSupport.parkNanos(LOCK_PAUSE.toNanos());
                }
                return work.run();
            }
        }
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException heldByAnOlderDriver) {
            return false;
        }
    }

    static Optional<byte[]> read(Path file) throws IOException {
        try {
            return Optional.of(Files.readAllBytes(file));
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        }
    }

    static void write(Path file, byte[] content) throws IOException {
        Files.createDirectories(file.getParent());
        Path hidden = file.resolveSibling("." + file.getFileName() + ".tmp");
        try (FileChannel channel = FileChannel.open(
                hidden, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING)) {
            LocalStore.writeFully(channel, content, content.length);
        }
        LocalStore.publish(hidden, file);
    }

    static List<Path> subfolders(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> Files.isDirectory(child)
                            && !child.getFileName().toString().startsWith("."))
                    .toList();
        }
    }

    /** Takes the folder out of sight in one step, and then removes it. */
    void delete(Path folder) throws IOException {
        Path hidden = Files.move(folder, root.resolve(".dropped-" + UUID.randomUUID()), StandardCopyOption.ATOMIC_MOVE);
        try (Stream<Path> contents = Files.walk(hidden)) {
            for (Path path : contents.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
