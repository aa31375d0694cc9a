package dev.gluejdbc.execution.window;

import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.kernel.Accumulator;
import dev.gluejdbc.kernel.AggregateFunction;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Aggregates frames from two tiers of segment trees. The upper tree has a leaf for each page of rows. A page's own tree is
 * built when an edge of a frame falls into it, so memory holds only those near the frames at hand.
 */
record FrameTrees(AggregateFunction function, SegmentTree overPages, IntFunction<SegmentTree> withinPage) {
    private static final int PAGE_ROWS = Batch.MAX_ROWS;

    void aggregate(Frames frames, int count, FlatVector result) {
        Accumulator totals = function.accumulators().get();
        totals.ensureGroups(count);
        int[] everyFrame = IntStream.range(0, count).toArray();
        int[] headEnds = new int[count];
        int[] tailStarts = new int[count];
        int[] firstPages = new int[count];
        int[] endPages = new int[count];
        for (int piece = 0; piece < frames.pieces(); piece++) {
            int[] starts = frames.starts(piece);
            int[] ends = frames.ends(piece);
            for (int frame = 0; frame < count; frame++) {
                firstPages[frame] = PageCache.pagesOf(starts[frame]);
                endPages[frame] = RowStore.chunkOf(ends[frame]);
                headEnds[frame] = Math.min(ends[frame], firstPages[frame] * PAGE_ROWS);
                tailStarts[frame] = Math.max(headEnds[frame], endPages[frame] * PAGE_ROWS);
            }
            addWithinPages(totals, starts, headEnds, count);
            overPages.addRanges(totals, everyFrame, firstPages, endPages, count);
            addWithinPages(totals, tailStarts, ends, count);
        }
        totals.finish(0, count, result);
    }

    /** No range leaves its page. Neighbours in the same page are added together. */
    private void addWithinPages(Accumulator totals, int[] starts, int[] ends, int count) {
        int[] frames = new int[count];
        int[] from = new int[count];
        int[] to = new int[count];
        for (int frame = 0; frame < count; ) {
            int page = RowStore.chunkOf(starts[frame]);
            int taken = 0;
            for (; frame < count && RowStore.chunkOf(starts[frame]) == page; frame++) {
                frames[taken] = frame;
                from[taken] = starts[frame] - page * PAGE_ROWS;
                to[taken] = ends[frame] - page * PAGE_ROWS;
                taken += starts[frame] < ends[frame] ? 1 : 0;
            }
            if (taken > 0) {
                withinPage.apply(page).addRanges(totals, frames, from, to, taken);
            }
        }
    }
}
