package dev.gluejdbc.runtime;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;

/**
 * All that one statement needs from its surroundings. Whoever creates it closes its memory when the statement is over.
 *
 * @param start the instant that {@code now()} gives throughout the statement
 * @param warnings what the user should know, though the statement goes on. Any thread may add one.
 */
public record QueryContext(
        SharedRuntime runtime,
        Settings settings,
        MemoryBudget memory,
        Cancellation cancellation,
        Instant start,
        ConnectionState connection,
        Meter meter,
        List<String> warnings) {
    /** For a statement that has done nothing yet. */
    public QueryContext(
            SharedRuntime runtime,
            Settings settings,
            MemoryBudget memory,
            Cancellation cancellation,
            Instant start,
            ConnectionState connection) {
        this(runtime, settings, memory, cancellation, start, connection, new Meter(), new CopyOnWriteArrayList<>());
    }

    /** For a statement that has its connection to itself. */
    public QueryContext(
            SharedRuntime runtime, Settings settings, MemoryBudget memory, Cancellation cancellation, Instant start) {
        this(runtime, settings, memory, cancellation, start, new ConnectionState());
    }

    public QueryContext with(Setting<?> setting, String text) {
        return new QueryContext(
                runtime, settings.with(setting, text), memory, cancellation, start, connection, meter, warnings);
    }

    public QueryContext with(MemoryBudget budget) {
        return new QueryContext(runtime, settings, budget, cancellation, start, connection, meter, warnings);
    }

    public QueryContext with(Meter part) {
        return new QueryContext(runtime, settings, memory, cancellation, start, connection, part, warnings);
    }

    public <T> T setting(Setting<T> setting) {
        return settings.get(setting);
    }

    /** For work that computes and never waits. It runs in the connection's turn, and under the statement's cancellation. */
    public Executor workers() {
        return task -> runtime.pool()
                .submit(
                        connection.account(),
                        () -> cancellation.govern(() -> {
                            task.run();
                            return task;
                        }));
    }

    /** For one task of the statement. */
    public TaskReservation newTaskReservation() {
        return new TaskReservation(runtime.allowances(), memory);
    }

    public void warn(String message) {
        warnings.add(message);
    }

    /** See {@link Cancellation#await}. */
    public <T> T await(CompletableFuture<T> future) {
        return cancellation.await(future);
    }
}
