package dev.gluejdbc.execution;

import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.OrderedQueue;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.Limit;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Runs its input on all workers, passes the rows on in order, and stops the input as soon as it has enough. */
record LimitNode(Limit plan, Node input, List<Column> layout) implements Node {
    @Override
    public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
        if (plan.count() == 0) {
            return CompletableFuture.completedFuture(null);
        }
        OrderedQueue queue = new OrderedQueue(
                layout,
                input.layout(),
                plan.offset(),
                plan.count(),
                downstream.sink().takesAll(),
                scheduler.context().memory());
        Scheduler upstream = scheduler.child();
        queue.endWith(input.run(upstream, List.of(), Downstream.to(queue)));
        return scheduler.runOne(queue, downstream).whenComplete((done, failure) -> {
            upstream.stop();
            // No worker takes the queue if the sink has enough rows already.
            queue.close();
        });
    }
}
