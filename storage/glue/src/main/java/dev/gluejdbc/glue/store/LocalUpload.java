package dev.gluejdbc.glue.store;

import dev.gluejdbc.glue.io.Futures;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** Writes under a hidden name. A replacement is then renamed, and a new file is left for the commit of its catalog. */
final class LocalUpload implements Upload {
    private final Location location;
    private final Path directory;
    private final Path file;
    private final Path hidden;
    private final boolean replacing;

    LocalUpload(Location location, boolean replacing) {
        this.replacing = replacing;
        this.location = location;
        this.file = location.toLocalPath();
        this.directory = location.parent().orElseThrow().toLocalPath();
        this.hidden = LocalStore.hiddenNameOf(
                replacing ? directory.resolve(UUID.randomUUID().toString()) : file);
    }

    @Override
    public Location location() {
        return location;
    }

    @Override
    public CompletableFuture<?> append(byte[] part) {
        return perform("write", () -> write(part));
    }

    @Override
    public CompletableFuture<?> finish(byte[] lastPart) {
        return perform("write", () -> {
            write(lastPart);
            LocalStore.force(hidden);
            if (replacing) {
                Files.move(hidden, file, StandardCopyOption.ATOMIC_MOVE);
            }
        });
    }

    @Override
    public CompletableFuture<?> discard() {
        return perform("delete", () -> {
            if (Files.isDirectory(directory)) {
                Files.deleteIfExists(hidden);
                if (!replacing) {
                    Files.deleteIfExists(file);
                }
            }
        });
    }

    private void write(byte[] part) throws IOException {
        Files.createDirectories(directory);
        try (FileChannel channel = FileChannel.open(hidden, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            LocalStore.writeFully(channel, part, part.length);
        }
    }

    private CompletableFuture<?> perform(String verb, Step step) {
        return Futures.run(() -> {
            try {
                step.run();
            } catch (IOException failure) {
                throw LocalStore.explain(verb + " " + location, failure);
            }
        });
    }

    @FunctionalInterface
    private interface Step {
        void run() throws IOException;
    }
}
