package dev.gluejdbc.glue.scan;

import static dev.gluejdbc.glue.testing.Statements.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.store.Location;
import dev.gluejdbc.glue.store.Page;
import dev.gluejdbc.glue.store.StoredFile;
import dev.gluejdbc.glue.testing.Statements;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AgreedFilesTest {
    private static final Location DIRECTORY = Location.parse("s3://lake/t");

    private final AgreedFiles agreed = new AgreedFiles();

    @Test
    void theFirstListingStandsWhileThereIsRoomForIt() {
        Page first = new Page(List.of(file("a", "1")), Optional.of("more"));
        Page second = new Page(List.of(file("b", "1")), Optional.empty());
        try (Statements engine = new Statements()) {
            engine.memory.setLimit(64L * 3 * StoredFile.HEAP_BYTES);
            agreed.page(DIRECTORY, 0, first, engine.memory);
            agreed.page(DIRECTORY, 1, first, engine.memory);

            assertThat(agreed.page(DIRECTORY, 0, second, engine.memory)).isSameAs(first);
            assertThat(agreed.page(DIRECTORY, 1, second, engine.memory)).isSameAs(second);
            assertThat(engine.memory.used()).isEqualTo(2L * StoredFile.HEAP_BYTES);
        }
    }

    @Test
    void aScanThatFindsOtherFilesFailsHoweverTheyArePaged() {
        agreed.requireSame(DIRECTORY, fingerprint(file("a", "1"), file("b", "2")));
        agreed.requireSame(DIRECTORY, fingerprint(file("b", "2")) + fingerprint(file("a", "1")));

        assertThat(List.of(
                        fingerprint(file("a", "1")),
                        fingerprint(file("a", "1"), file("b", "3")),
                        fingerprint(file("a", "2"), file("b", "1"))))
                .map(other ->
                        failureOf(() -> agreed.requireSame(DIRECTORY, other)).state())
                .containsOnly(SqlState.CONCURRENT_CHANGE);
    }

    private static long fingerprint(StoredFile... files) {
        return AgreedFiles.fingerprint(List.of(files));
    }

    private static StoredFile file(String name, String version) {
        return new StoredFile(DIRECTORY.child(name), 10, version, Optional.empty());
    }
}
