package dev.gluejdbc.function.lambda;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.memory.WorkingMemory;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Gatherer;
import dev.gluejdbc.vector.ListVector;
import dev.gluejdbc.vector.Vector;

/** {@code list_reduce}. Each step takes one element from every list that has any left. */
public final class Reduction implements Kernel {
    private final boolean hasInitial;
    private final Evaluator body;
    private final Closure.Captures captures;
    private final Gatherer elements;
    private final Gatherer starts;
    private final WorkingMemory.Share share = new WorkingMemory.Share();

    /** The results so far of the unfinished rows, and the vector for the next ones. */
    private FlatVector totals;

    private FlatVector spare;

    /** The closure's parameters are the result so far, the element and its index. An initial value follows the list. */
    public Reduction(Closure closure, boolean hasInitial) {
        this.hasInitial = hasInitial;
        body = closure.evaluator();
        captures = closure.captures(closure.layout().size() - 3);
        elements = new Gatherer(closure.layout().get(1).type());
        starts = new Gatherer(closure.body().type());
        totals = FlatVector.of(closure.body().type());
        spare = FlatVector.of(closure.body().type());
        totals.announceGrowthTo(share::growBesideOld);
        spare.announceGrowthTo(share::growBesideOld);
    }

    @Override
    public void apply(FlatVector[] arguments, FlatVector result, int count) {
        share.count();
        for (int first = 0; first < count; first += Batch.MAX_ROWS) {
            reduce(arguments, result, first, Math.min(count, first + Batch.MAX_ROWS));
        }
    }

    private void reduce(FlatVector[] arguments, FlatVector result, int from, int to) {
        ListVector lists = (ListVector) arguments[0];
        int[] rows = new int[to - from];
        int[] places = new int[rows.length];
        int active = 0;
        for (int row = from; row < to; row++) {
            if (lists.isNull(row)) {
                result.setNull(row);
            } else if (!hasInitial && lists.sizeOf(row) == 0) {
                throw new QueryException(
                        SqlState.INVALID_ARGUMENT,
                        "list_reduce cannot reduce an empty list. Pass an initial value as its third argument.");
            } else {
                rows[active] = row;
                places[active++] = hasInitial ? row : lists.starts()[row];
            }
        }
        FlatVector reached = starts.gatherFlat(hasInitial ? arguments[1] : lists.elements(), places, active);
        for (int index = hasInitial ? 0 : 1; active > 0; index++) {
            // A copy, since what the body gives may point into the totals that it was given.
            FlatVector next = spare;
            spare = totals;
            totals = next;
            totals.reset(active);
            int left = 0;
            for (int slot = 0; slot < active; slot++) {
                int row = rows[slot];
                if (index < lists.sizeOf(row)) {
                    totals.copy(reached, slot, left);
                    rows[left] = row;
                    places[left++] = lists.starts()[row] + index;
                } else {
                    result.copy(reached, slot, row);
                }
            }
            active = left;
            if (active > 0) {
                Vector element = elements.gather(lists.elements(), places, active);
                reached = body.flat(
                        captures.batch(
                                arguments,
                                rows,
                                active,
                                totals,
                                element,
                                DictionaryVector.constant(SimpleType.BIGINT, index + 1L)),
                        null,
                        active);
            }
        }
    }
}
