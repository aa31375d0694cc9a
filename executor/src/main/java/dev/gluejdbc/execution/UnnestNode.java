package dev.gluejdbc.execution;

import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.execution.pipeline.Downstream;
import dev.gluejdbc.execution.pipeline.Hint;
import dev.gluejdbc.execution.pipeline.Node;
import dev.gluejdbc.execution.pipeline.Operator;
import dev.gluejdbc.execution.pipeline.Scheduler;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.Unnest;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Gatherer;
import dev.gluejdbc.vector.ListVector;
import dev.gluejdbc.vector.LongVector;
import dev.gluejdbc.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Turns the elements of lists into rows, a batch at a time however long a list is.
 *
 * @param repeated the input's columns that are passed on
 */
record UnnestNode(Node input, Unnest plan, List<Column> repeated) implements Node {
    @Override
    public List<Column> layout() {
        return Layouts.union(repeated, plan.added());
    }

    @Override
    public CompletableFuture<Void> run(Scheduler scheduler, List<Hint> hints, Downstream downstream) {
        return input.run(scheduler, Hint.about(hints, repeated), downstream.through(Expander::new));
    }

    private final class Expander implements Operator {
        private static final int SHORT_LIST = 4;
        private final int[] positions = Layouts.positions(repeated, input.layout());
        private final Gatherer[] gatherers = Gatherer.of(Layouts.types(repeated));
        private final List<Evaluator> evaluators = plan.items().stream()
                .map(item -> Evaluator.of(item.list(), input.layout()))
                .toList();
        private final List<FlatVector> elements = plan.items().stream()
                .map(item -> FlatVector.of(item.element().type()))
                .toList();
        private final Gatherer[] elementGatherers = Gatherer.of(
                plan.items().stream().map(item -> item.element().type()).toList());
        private final ListVector[] lists = new ListVector[evaluators.size()];
        private final LongVector ordinals = new LongVector();

        /** For each row of the output, the input's row and the place in its lists. */
        private final int[] parents = new int[Batch.MAX_ROWS + SHORT_LIST];

        private final int[] places = new int[Batch.MAX_ROWS + SHORT_LIST];
        private final int[] sources = new int[Batch.MAX_ROWS];
        /** For each row of the input, the length of its longest list. */
        private final int[] longest = new int[Batch.MAX_ROWS];

        private Batch batch = new Batch(0);
        private int nextParent;
        private int nextPlace;

        @Override
        public void accept(Batch accepted) {
            batch = accepted;
            nextParent = 0;
            Arrays.setAll(lists, index -> (ListVector) evaluators.get(index).flat(batch, null, batch.size()));
            Arrays.fill(longest, 0, batch.size(), 0);
            for (ListVector list : lists) {
                for (int row = 0; row < batch.size(); row++) {
                    longest[row] = Math.max(longest[row], list.sizeOf(row));
                }
            }
        }

        @Override
        public @Nullable Batch next() {
            int count = advance();
            if (count == 0) {
                return null;
            }
            List<Vector> vectors = new ArrayList<>();
            for (int index = 0; index < positions.length; index++) {
                vectors.add(gatherers[index].gather(batch.column(positions[index]), parents, count));
            }
            for (int index = 0; index < lists.length; index++) {
                vectors.add(pick(index, count));
            }
            if (plan.ordinal().isPresent()) {
                vectors.add(number(count));
            }
            return new Batch(count, vectors.toArray(Vector[]::new));
        }

        /** Fills in the parents and places of the next batch, and returns its size. */
        private int advance() {
            int least = plan.keepsEmpty() ? 1 : 0;
            int count = 0;
            while (nextParent < batch.size() && count < Batch.MAX_ROWS) {
                int left = Math.max(longest[nextParent], least) - nextPlace;
                int taken = Math.min(left, Batch.MAX_ROWS - count);
                // Writing a few whatever the length spares short lists a mispredicted branch.
                for (int offset = 0; offset < SHORT_LIST; offset++) {
                    list(count + offset, nextPlace + offset);
                }
                for (int offset = SHORT_LIST; offset < taken; offset++) {
                    list(count + offset, nextPlace + offset);
                }
                count += taken;
                if (taken == left) {
                    nextParent++;
                    nextPlace = 0;
                } else {
                    nextPlace += taken;
                }
            }
            return count;
        }

        private void list(int row, int place) {
            parents[row] = nextParent;
            places[row] = place;
        }

        /** Elements that are a dictionary stay one, unless a list has too few. */
        private Vector pick(int item, int count) {
            ListVector list = lists[item];
            int signs = 0;
            for (int row = 0; row < count; row++) {
                sources[row] = places[row] < list.sizeOf(parents[row]) ? list.starts()[parents[row]] + places[row] : -1;
                signs |= sources[row];
            }
            if (signs >= 0) {
                return elementGatherers[item].gather(list.encodedElements(), sources, count);
            }
            elements.get(item).gatherOrNull(list.elements(), sources, count);
            return elements.get(item);
        }

        private FlatVector number(int count) {
            ordinals.reset(count);
            for (int row = 0; row < count; row++) {
                ordinals.values()[row] = places[row] + 1L;
                if (plan.keepsEmpty() && longest[parents[row]] == 0) {
                    ordinals.setNull(row);
                }
            }
            return ordinals;
        }
    }
}
