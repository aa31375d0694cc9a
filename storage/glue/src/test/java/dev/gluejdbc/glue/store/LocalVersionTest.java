package dev.gluejdbc.glue.store;

import static dev.gluejdbc.glue.testing.Statements.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.io.Futures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A local file is read only while it is the one that was listed. */
class LocalVersionTest {
    private static final FileTime TIME = FileTime.fromMillis(1_000_000);

    private final LocalStore store = new LocalStore();
    private Path file;
    private StoredFile listed;

    @BeforeEach
    void list(@TempDir Path folder) throws IOException {
        file = Files.setLastModifiedTime(Files.writeString(folder.resolve("file"), "old"), TIME);
        listed = store.find(Location.parse(file.toString())).join().orElseThrow();
        read();
    }

    @Test
    void writtenOver() throws IOException {
        Files.writeString(file, "new");
        assertChanged();
    }

    @Test
    void deleted() throws IOException {
        Files.delete(file);
        assertChanged();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Java gives no file key there")
    void replacedByOneOfTheSameSizeAndTime() throws IOException {
        Path other = Files.setLastModifiedTime(Files.writeString(file.resolveSibling("other"), "new"), TIME);
        Files.move(other, file, StandardCopyOption.ATOMIC_MOVE);
        assertChanged();
    }

    private void assertChanged() {
        assertThat(failureOf(this::read).state()).isEqualTo(SqlState.CONCURRENT_CHANGE);
    }

    private void read() {
        Futures.result(store.read(listed, List.of(new Slice(0, 3, new byte[3], 0))));
    }
}
