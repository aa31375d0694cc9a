package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.kernel.Apart;
import dev.gluejdbc.memory.WorkingMemory;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Poll;
import dev.gluejdbc.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One lane of a pipeline: a task that runs for a while, parks or yields, and resumes where it stopped. */
final class Worker implements Runnable {
    private static final long TURN_NANOSECONDS = TimeUnit.MILLISECONDS.toNanos(20);

    private final Pipeline pipeline;
    private final List<Supplier<Operator>> factories;
    private final Cancellation stop;
    private final Executor executor;
    private final WorkingMemory memory;
    private final AtomicBoolean parked = new AtomicBoolean();
    private final List<Operator> operators = new ArrayList<>();
    private Pipeline.@Nullable Assignment assignment;
    /** How many operators, from the first on, hold a batch that they have not used up. */
    private int busy;

    private boolean finished;

    Worker(Pipeline pipeline, List<Supplier<Operator>> factories, Cancellation stop, QueryContext context) {
        this.pipeline = pipeline;
        this.factories = factories;
        this.stop = stop;
        this.executor = context.workers();
        this.memory = new WorkingMemory(context.newTaskReservation()::resize);
    }

    void schedule() {
        executor.execute(this);
    }

    /** Waking too often is harmless, since the worker asks again whatever made it park. */
    void wake() {
        if (parked.compareAndSet(true, false)) {
            schedule();
        }
    }

    @Override
    public void run() {
        try {
            long deadline = System.nanoTime() + TURN_NANOSECONDS;
            while (!finished && !stop.isCancelled()) {
                CompletableFuture<?> obstacle = stop.<@Nullable CompletableFuture<?>>govern(
                        () -> memory.<@Nullable CompletableFuture<?>>during(this::step));
                if (obstacle != null && !obstacle.isDone()) {
                    park(obstacle);
                    return;
                }
                if (System.nanoTime() - deadline > 0) {
                    schedule();
                    return;
                }
            }
        } catch (RuntimeException | Error failure) {
            stop.cancel(QueryException.from(failure));
        }
        dropOperators();
        try {
            if (assignment != null) {
                assignment.split().close();
            }
        } finally {
            pipeline.workerFinished();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The source reports the obstacle's failure when it is next polled.
    private void park(CompletableFuture<?> obstacle) {
        parked.set(true);
        obstacle.whenComplete((result, failure) -> wake());
        // A stop that came just before the flag was set found nobody to wake.
        if (stop.isCancelled()) {
            wake();
        }
    }

    /** Moves one batch one step, or returns what must happen first. */
    private @Nullable CompletableFuture<?> step() {
        Pipeline.Assignment current = assignment;
        if (current == null) {
            return Apart.<@Nullable CompletableFuture<?>>get(this::takeSplit);
        }
        if (!current.intake().wantsMore()) {
            // The operators may be in the middle of a batch, so they are of no use for another split.
            dropOperators();
            Apart.run(() -> finishSplit(current));
            return null;
        }
        CompletableFuture<?> backPressure = current.intake().backPressure();
        if (backPressure != null && !mustGoOnToRest(current)) {
            return backPressure;
        }
        if (busy > 0) {
            pushOn(Apart.<@Nullable Batch>get(operators.get(busy - 1)::next), current.intake());
            return null;
        }
        Poll<Batch> poll = Apart.get(current.split()::poll);
        if (poll instanceof Poll.Ready<Batch> ready) {
            pushOn(ready.item(), current.intake());
        } else if (poll instanceof Poll.Blocked<Batch> blocked) {
            return blocked.until();
        } else {
            Apart.run(() -> finishSplit(current));
        }
        return null;
    }

    /** Rests if the sink asks for that. What cannot rest runs on, as far as the sink has room on disk. */
    private boolean mustGoOnToRest(Pipeline.Assignment current) {
        return current.intake().asksForRest()
                && !rest(current)
                && current.intake().overflows();
    }

    /** The split can rest only once no operator reads its batch, and a join may make many batches of one. */
    private boolean rest(Pipeline.Assignment current) {
        for (int steps = 2 * factories.size(); busy > 0 && steps > 0; steps--) {
            pushOn(Apart.<@Nullable Batch>get(operators.get(busy - 1)::next), current.intake());
        }
        if (busy > 0 || !current.split().rest()) {
            return false;
        }
        dropOperators();
        current.intake().noteRested();
        return true;
    }

    /** Their vectors share the arrays of the last batch, and would keep whole pages alive that no budget counts any more. */
    private void dropOperators() {
        operators.clear();
        busy = 0;
        memory.clear();
    }

    /** Hands what the last busy operator gave, or else the split, to whoever is next. */
    private void pushOn(@Nullable Batch batch, Sink.Intake intake) {
        if (batch == null) {
            busy--;
        } else if (batch.size() > 0 && busy == factories.size()) {
            Apart.run(() -> intake.add(batch));
        } else if (batch.size() > 0) {
            if (busy == operators.size()) {
                operators.add(Apart.get(factories.get(busy)));
            }
            Operator operator = operators.get(busy++);
            Apart.run(() -> operator.accept(batch));
        }
    }

    private @Nullable CompletableFuture<?> takeSplit() {
        Poll<Pipeline.Assignment> poll = pipeline.nextSplit();
        if (poll instanceof Poll.Ready<Pipeline.Assignment> ready) {
            assignment = ready.item();
        } else if (poll instanceof Poll.Blocked<Pipeline.Assignment> blocked) {
            if (!blocked.until().isDone()) {
                dropOperators();
            }
            return blocked.until();
        } else {
            finished = true;
        }
        return null;
    }

    private void finishSplit(Pipeline.Assignment done) {
        assignment = null;
        memory.clear();
        done.split().close();
        done.intake().finish();
    }
}
