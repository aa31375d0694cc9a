package dev.gluejdbc.glue.metastore;

import dev.gluejdbc.glue.store.LocalStore;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Gives several hidden files their names as if in one step. Their list is stored first, so that whoever finds it can
 * finish the work of a process that was killed. Only the holder of the catalog's lock may change anything.
 */
final class Journal {
    /** No path holds it. */
    private static final String SEPARATOR = "\0";

    private final Path home;
    private final Path list;

    /** Paths below {@code home} are listed from there, so that the folder can be moved. */
    Journal(Path home, Path list) {
        this.home = home;
        this.list = list;
    }

    boolean isPending() {
        return Files.exists(list);
    }

    /** After a failure nobody finishes the work, so the caller must remove the files that have their names. */
    void publish(List<Path> files) throws IOException {
        try {
            if (files.size() > 1) {
                store(files);
            }
            for (Path file : files) {
                LocalStore.reveal(file);
            }
        } finally {
            Files.deleteIfExists(list);
        }
    }

    void recover() throws IOException {
        if (!isPending()) {
            return;
        }
        for (String name : Files.readString(list).split(SEPARATOR, -1)) {
            Path file = home.resolve(name);
            if (Files.exists(LocalStore.hiddenNameOf(file))) {
                LocalStore.reveal(file);
            }
        }
        Files.delete(list);
    }

    private void store(List<Path> files) throws IOException {
        byte[] names = files.stream()
                .map(file -> (file.startsWith(home) ? home.relativize(file) : file).toString())
                .collect(Collectors.joining(SEPARATOR))
                .getBytes(StandardCharsets.UTF_8);
        CatalogFolder.writeHidden(list, out -> out.write(names));
        LocalStore.reveal(list);
    }
}
