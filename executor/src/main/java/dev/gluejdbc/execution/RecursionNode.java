package dev.gluejdbc.execution;

import dev.gluejdbc.execution.join.KeptBuild;
import dev.gluejdbc.execution.kept.KeptRows;
import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.RowCollector;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.execution.rows.Chunk;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.Recursion;
import dev.gluejdbc.runtime.Reservation;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;

/**
 * Runs a recursion round by round. Unless later rows can replace them, a round's rows go downstream at once, so a LIMIT
 * above ends a recursion that has no end of its own.
 *
 * @param kept what the joins of the step keep between rounds
 * @param steps makes the step anew for each round, from the readers of the last round's rows and of the result so far
 */
record RecursionNode(Recursion plan, Node seed, Collection<KeptBuild> kept, BinaryOperator<Node> steps)
        implements Node {
    @Override
    public List<Column> layout() {
        return plan.output();
    }

    @Override
    public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
        return new Rounds(scheduler, downstream).run();
    }

    private final class Rounds {
        private final Scheduler scheduler;
        private final Downstream downstream;
        private final RecursionResult result;
        private final CompletableFuture<Void> outcome = new CompletableFuture<>();

        /** Holds the rows that the running round reads, and those that it gives. */
        private final Reservation memory;

        Rounds(Scheduler scheduler, Downstream downstream) {
            this.scheduler = scheduler;
            this.downstream = downstream;
            this.memory = scheduler.context().memory().reservation("a round of a recursive query");
            this.result = new RecursionResult(plan, scheduler.context().memory());
        }

        CompletableFuture<Void> run() {
            start(() -> seed);
            return outcome.whenComplete((done, failure) -> {
                memory.close();
                result.close();
                kept.forEach(KeptBuild::close);
            });
        }

        /** Each round starts the next and is then forgotten; a chain of futures would grow with their number. */
        @SuppressWarnings("FutureReturnValueIgnored") // Its failure becomes the outcome.
        private void start(Supplier<Node> source) {
            CompletableFuture.completedFuture(source)
                    .thenCompose(round -> collect(round.get()))
                    .thenCompose(this::advance)
                    .exceptionally(failure -> {
                        outcome.completeExceptionally(failure);
                        return null;
                    });
        }

        private CompletableFuture<List<Chunk>> collect(Node round) {
            RowCollector collector = new RowCollector(layout(), round.layout(), memory);
            return round.run(scheduler, List.of(), Downstream.to(collector)).thenApply(done -> {
                List<Chunk> fresh = result.add(collector.finish().chunks(), memory);
                memory.resize(fresh.stream().mapToLong(Chunk::retainedBytes).sum());
                return fresh;
            });
        }

        private CompletableFuture<Void> runResultSoFar(Scheduler reader, List<Hint> hints, Downstream target) {
            return KeptRows.of(layout(), result.rows(memory)).run(reader, hints, target);
        }

        private CompletableFuture<Void> advance(List<Chunk> fresh) {
            boolean streams = plan.key().isEmpty();
            List<Chunk> ready = streams ? fresh : fresh.isEmpty() ? result.rows(memory) : List.of();
            return KeptRows.of(layout(), ready)
                    .run(scheduler, List.of(), downstream)
                    .thenRun(() -> {
                        if (fresh.isEmpty() || !downstream.sink().wantsMoreSplits()) {
                            outcome.complete(null);
                        } else {
                            start(() ->
                                    steps.apply(KeptRows.of(layout(), fresh), Node.of(layout(), this::runResultSoFar)));
                        }
                    });
        }
    }
}
