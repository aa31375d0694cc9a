package dev.gluejdbc.glue.metastore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.Cancellation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogFolderTest {
    @Test
    void aChangeUnderWayHoldsUpNeitherAnotherCatalogNorACancellation(@TempDir Path home) throws IOException {
        Cancellation running = new Cancellation();
        Cancellation cancelled = new Cancellation();
        cancelled.cancel(new QueryException(SqlState.CANCELLED, "Stop."));
        CatalogFolder busy = new CatalogFolder(home.resolve("busy"));
        busy.open(() -> true, running);

        busy.change(
                List.of(),
                () -> {
                    assertThat(changeOnAnotherThread(home.resolve("other"), running))
                            .succeedsWithin(Duration.ofMinutes(1));
                    assertThat(changeOnAnotherThread(home.resolve("busy"), cancelled))
                            .failsWithin(Duration.ofMinutes(1))
                            .withThrowableThat()
                            .withMessageContaining("Stop.");
                    return true;
                },
                running);
    }

    private static Future<Boolean> changeOnAnotherThread(Path home, Cancellation cancellation) {
        FutureTask<Boolean> change = new FutureTask<>(() -> {
            CatalogFolder folder = new CatalogFolder(home);
            folder.open(() -> true, cancellation);
            return folder.change(List.of(), () -> true, cancellation);
        });
        new Thread(change).start();
        return change;
    }
}
