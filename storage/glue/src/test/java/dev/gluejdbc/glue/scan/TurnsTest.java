package dev.gluejdbc.glue.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TurnsTest {
    private final Turns turns = new Turns(10, Runnable::run);
    private final Map<Integer, CompletableFuture<String>> started = new LinkedHashMap<>();

    @Test
    void tasksStartInOrderAsTheyFitAndOneThatNeverWouldRunsAlone() {
        List<CompletableFuture<String>> results =
                Stream.of(4, 6, 99, 1).map(this::run).toList();
        assertThat(started).containsOnlyKeys(4, 6);

        started.get(4).complete("done");
        started.get(6).completeExceptionally(new IOException());
        assertThat(started).containsOnlyKeys(4, 6, 99);
        assertThat(results.get(0)).isCompletedWithValue("done");

        results.get(2).cancel(true);
        assertThat(started.get(99)).isCancelled();
        assertThat(started).containsKey(1);
    }

    @Test
    void aTaskCancelledWhileItWaitsNeverStartsAndFreesNothing() {
        run(8);
        run(7).cancel(true);
        run(3);

        assertThat(started).containsOnlyKeys(8);
    }

    private CompletableFuture<String> run(int bytes) {
        return turns.run(bytes, () -> started.computeIfAbsent(bytes, key -> new CompletableFuture<>()));
    }
}
