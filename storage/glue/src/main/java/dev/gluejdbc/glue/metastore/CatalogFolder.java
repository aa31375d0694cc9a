package dev.gluejdbc.glue.metastore;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.store.LocalStore;
import dev.gluejdbc.runtime.Cancellation;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of a {@link DirectoryMetastore}. A change writes them under hidden names and renames them at its end, so
 * only writers need the lock, and a change that fails or is killed before then has done nothing.
 */
final class CatalogFolder {
    private static final Logger LOG = Logger.getLogger(CatalogFolder.class.getName());
    private static final String FORMAT_VERSION = "1";
    private static final String VERSION_FILE = "format.version";
    private static final String DROPPED = ".dropped-";
    private static final Duration LOCK_PATIENCE = Duration.ofSeconds(30);
    private static final Duration LOCK_PAUSE = Duration.ofMillis(5);

    private final Path root;
    private final Journal journal;

    private volatile @Nullable Thread changer;

    /** What the change under way has written. Only the {@link #changer} may look. */
    private @Nullable List<Path> written;

    @FunctionalInterface
    interface Work<T> {
        T run() throws IOException;
    }

    @FunctionalInterface
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    CatalogFolder(Path home) {
        this.root = home.resolve("catalog");
        this.journal = new Journal(home, root.resolve(".journal"));
    }

    Path root() {
        return root;
    }

    boolean exists() {
        return Files.exists(root.resolve(VERSION_FILE));
    }

    /** Runs {@code setUp} if there is no catalog here yet, and refuses one of another format. */
    void open(Work<?> setUp, Cancellation cancellation) throws IOException {
        Path version = root.resolve(VERSION_FILE);
        if (!Files.exists(version)) {
            Files.createDirectories(root);
            change(
                    List.of(),
                    () -> {
                        if (!Files.exists(version)) {
                            setUp.run();
                            write(version, out -> out.write((FORMAT_VERSION + "\n").getBytes(StandardCharsets.UTF_8)));
                        }
                        return true;
                    },
                    cancellation);
        }
        String found = Files.readString(version).strip();
        if (!found.equals(FORMAT_VERSION)) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED,
                    "The catalog in %s has format version %s, and this driver reads version %s. Use a newer driver."
                            .formatted(root, found, FORMAT_VERSION));
        }
    }

    /** Waits for a change that is giving files their names, or finishes it if its process is dead. */
    void settle(Cancellation cancellation) throws IOException {
        if (journal.isPending() && Files.isWritable(root)) {
            change(List.of(), () -> true, cancellation);
        }
    }

    /**
     * Excludes every other writer, in this process or another. A change within a change is part of it.
     *
     * @param files hidden ones, which get their names together with those that the work writes
     */
    <T> T change(List<Path> files, Work<T> work, Cancellation cancellation) throws IOException {
        if (isChanging()) {
            Objects.requireNonNull(written).addAll(files);
            return work.run();
        }
        long deadline = System.nanoTime() + LOCK_PATIENCE.toNanos();
        while (true) {
            // The process loses a file's lock when any of its threads closes that file, so only one may open it. A
            // shared lock on
            // the gate picks that one: it stops no other process, and the JVM grants it once, to whichever copy of the
            // driver.
            try (FileChannel gate = openForLocking(".gate")) {
                if (tryLock(gate, /* shared= */ true)) {
                    try (FileChannel channel = openForLocking(".lock")) {
                        if (tryLock(channel, /* shared= */ false)) {
                            return commit(files, work);
                        }
                    }
                }
            }
            cancellation.check();
            if (System.nanoTime() - deadline > 0) {
                throw new IOException("others have held its lock for " + LOCK_PATIENCE.toSeconds() + " seconds");
            }
            LockSupport.parkNanos(LOCK_PAUSE.toNanos());
        }
    }

    private <T> T commit(List<Path> files, Work<T> work) throws IOException {
        journal.recover();
        List<Path> all = new ArrayList<>(files);
        written = all;
        changer = Thread.currentThread();
        try {
            T result = work.run();
            journal.publish(all);
            return result;
        } finally {
            changer = null;
            written = null;
        }
    }

    private boolean isChanging() {
        return Thread.currentThread().equals(changer);
    }

    private FileChannel openForLocking(String name) throws IOException {
        return FileChannel.open(
                root.resolve(name), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }

    private static boolean tryLock(FileChannel channel, boolean shared) throws IOException {
        try {
            return channel.tryLock(0, Long.MAX_VALUE, shared) != null;
        } catch (OverlappingFileLockException heldInThisJvm) {
            return false;
        }
    }

    /** A change sees its own writes. */
    private Path current(Path file) {
        return isChanging() && Objects.requireNonNull(written).contains(file) ? LocalStore.hiddenNameOf(file) : file;
    }

    boolean has(Path file) {
        return Files.exists(current(file));
    }

    /** An absent file reads as an empty one. */
    InputStream read(Path file) throws IOException {
        try {
            return Files.newInputStream(current(file));
        } catch (NoSuchFileException absent) {
            return InputStream.nullInputStream();
        }
    }

    /** To be called within a change, once for each file. The content may be made from the file as it was. */
    void write(Path file, Content content) throws IOException {
        Files.createDirectories(file.getParent());
        writeHidden(file, content);
        Objects.requireNonNull(written).add(file);
    }

    static void writeHidden(Path file, Content content) throws IOException {
        Path hidden = LocalStore.hiddenNameOf(file);
        try {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(hidden))) {
                content.writeTo(out);
            }
            LocalStore.force(hidden);
        } catch (IOException failure) {
            // It may be what has filled the disk.
            Files.deleteIfExists(hidden);
            throw failure;
        }
    }

    /** A folder that has just been dropped has none. */
    static List<Path> subfolders(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> Files.isDirectory(child)
                            && !child.getFileName().toString().startsWith("."))
                    .toList();
        } catch (NoSuchFileException dropped) {
            return List.of();
        }
    }

    /** Takes the folder out of sight in one step. Then it removes that, and any that a killed process has left. */
    void delete(Path folder) throws IOException {
        Files.move(folder, root.resolve(DROPPED + UUID.randomUUID()), StandardCopyOption.ATOMIC_MOVE);
        try (DirectoryStream<Path> dropped = Files.newDirectoryStream(root, DROPPED + "*")) {
            for (Path hidden : dropped) {
                try (Stream<Path> contents = Files.walk(hidden)) {
                    for (Path path : contents.sorted(Comparator.reverseOrder()).toList()) {
                        Files.delete(path);
                    }
                }
            }
        } catch (IOException | UncheckedIOException failure) {
            LOG.warning(
                    () -> "The files of a dropped entry stay in %s until the next drop: %s".formatted(root, failure));
        }
    }
}
