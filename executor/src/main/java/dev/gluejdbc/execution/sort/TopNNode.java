package dev.gluejdbc.execution.sort;

import dev.gluejdbc.execution.kept.Division;
import dev.gluejdbc.execution.kept.Spiller;
import dev.gluejdbc.execution.kept.Workspace;
import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.LimitNode;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.PooledSink;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.plan.TopN;
import dev.gluejdbc.spi.Source;
import dev.gluejdbc.type.SimpleType;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Yields the first rows of an order while holding few more than those. If even that is too many, it sorts on disk. */
public final class TopNNode implements Node {
    private static final Column SPLIT = new Column(Integer.MIN_VALUE, "split", SimpleType.BIGINT);
    private final TopN plan;
    private final Node input;
    private final Cutoff cutoff;
    private final SplitOrder splitOrder;
    private final List<Column> layout;

    public TopNNode(TopN plan, Node input, List<Column> wanted, Cutoff cutoff, SplitOrder splitOrder) {
        this.splitOrder = splitOrder;
        this.plan = plan;
        this.cutoff = cutoff;
        this.input = input;
        this.layout = wanted;
    }

    @Override
    public List<Column> layout() {
        return layout;
    }

    @Override
    public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
        if (plan.count() == 0) {
            return CompletableFuture.completedFuture(null);
        }
        List<Column> stored =
                Layouts.union(layout, plan.keys().stream().map(SortKey::column).toList());
        int wanted = Math.toIntExact(plan.offset() + plan.count());
        List<Column> numbered = Layouts.union(stored, List.of(SPLIT));
        Workspace space = new Workspace(scheduler, "a sort");
        Spiller overflow = new Spiller(numbered, numbered, Division.NONE, space);
        PooledSink<TopRows> sink = new PooledSink<>(
                () -> new TopRows(stored, plan.keys(), wanted, input.layout(), space, overflow, cutoff, splitOrder));
        return space.during(() -> input.run(scheduler, List.of(), Downstream.toCopying(sink, input.layout()))
                .thenCompose(done -> {
                    List<TopRows> workers = sink.states();
                    if (workers.stream().noneMatch(TopRows::hasSpilled)) {
                        return scheduler.runOne(
                                Source.of(workers.get(0).best(workers, (int) plan.offset(), layout.size())),
                                downstream);
                    }
                    workers.forEach(TopRows::spill);
                    List<SortKey> keys = Stream.concat(plan.keys().stream(), Stream.of(SortKey.ascending(SPLIT)))
                            .toList();
                    return new LimitNode(
                                    SortNode.of(overflow.finish().get(0), keys, layout),
                                    plan.offset(),
                                    plan.count(),
                                    layout)
                            .run(scheduler, List.of(), downstream);
                }));
    }
}
