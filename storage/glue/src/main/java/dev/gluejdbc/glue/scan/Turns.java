package dev.gluejdbc.glue.scan;

import dev.gluejdbc.glue.io.Futures;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Runs tasks in order, as many at a time as fit in so many bytes, and always at least one. */
final class Turns {
    private final long capacity;
    private final Executor executor;
    private final Deque<Turn> waiting = new ArrayDeque<>();
    private long used;

    private record Turn(long bytes, CompletableFuture<Boolean> start) {}

    Turns(long capacity, Executor executor) {
        this.capacity = capacity;
        this.executor = executor;
    }

    /** Cancelling the result cancels the task, or gives up its turn. */
    <T> CompletableFuture<T> run(long bytes, Supplier<CompletableFuture<T>> task) {
        Turn turn = new Turn(bytes, new CompletableFuture<>());
        CompletableFuture<T> result = Futures.chain(turn.start(), started -> task.get());
        synchronized (this) {
            waiting.add(turn);
            admit();
        }
        Futures.onDone(result, (value, failure) -> end(turn));
        return result;
    }

    private synchronized void end(Turn turn) {
        if (!waiting.remove(turn)) {
            used -= turn.bytes();
        }
        admit();
    }

    private void admit() {
        while (!waiting.isEmpty() && (used == 0 || used + waiting.getFirst().bytes() <= capacity)) {
            Turn turn = waiting.removeFirst();
            used += turn.bytes();
            executor.execute(() -> turn.start().complete(true));
        }
    }
}
