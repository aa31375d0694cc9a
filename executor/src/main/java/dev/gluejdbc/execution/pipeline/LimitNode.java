package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.Limit;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Runs its input on all workers, passes the rows on in order, and stops the input as soon as it has enough. */
public record LimitNode(Node input, long offset, long count, List<Column> layout) implements Node {
    /** All the rows, in order and as one split. */
    public static LimitNode inOrder(Node input) {
        return new LimitNode(input, 0, Limit.ALL, input.layout());
    }

    @Override
    public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
        if (count == 0) {
            return CompletableFuture.completedFuture(null);
        }
        OrderedQueue queue = new OrderedQueue(
                layout, input.layout(), offset, count, downstream.sink().takesAll(), scheduler);
        Scheduler upstream = scheduler.child();
        queue.endWith(input.run(upstream, List.of(), Downstream.toCopying(queue, input.layout())));
        return scheduler.runOne(queue, downstream).whenComplete((done, failure) -> {
            upstream.stop();
            // No worker takes the queue if the sink has enough rows already.
            queue.close();
        });
    }
}
