package dev.gluejdbc.formats;

import dev.gluejdbc.kernel.Apart;
import dev.gluejdbc.vector.Batch;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies a scan's conditions one after another, each to the rows that the ones before have left. Those that cannot
 * fail are put in the order that has proved cheapest; one that can keeps its place, and nothing moves past it.
 */
final class RowFilter {
    private static final int RUNS_BETWEEN_REORDERINGS = 16;
    private static final Comparator<FilterStep> CHEAPEST_FIRST = Comparator.comparingDouble(FilterStep::rank);

    private final FilterStep[] declared;
    private final FilterStep[] steps;
    private final boolean[] fixed;
    private final int[] passed = new int[Batch.MAX_ROWS];
    private final int[] offsets = new int[Batch.MAX_ROWS];
    private int runs;

    RowFilter(ScanSpec spec) {
        declared = Stream.concat(
                        spec.conditions().stream().map(condition -> new FilterStep(condition, false)),
                        spec.hints().stream().map(hint -> new FilterStep(hint, true)))
                .toArray(FilterStep[]::new);
        steps = declared.clone();
        fixed = new boolean[declared.length];
    }

    void bind(FileBinding binding) {
        boolean changed = false;
        for (int index = 0; index < declared.length; index++) {
            boolean fallible = declared[index].bind(binding);
            changed |= fallible != fixed[index];
            fixed[index] = fallible;
        }
        if (changed) {
            System.arraycopy(declared, 0, steps, 0, steps.length);
        }
    }

    /** The rows of the range that pass, valid until the next call; null if there are none. */
    @Nullable
    Selection apply(FieldCursor[] cursors, Selection range) {
        if (++runs == RUNS_BETWEEN_REORDERINGS) {
            runs = 0;
            Apart.run(this::reorder);
        }
        Selection rows = range;
        for (FilterStep step : steps) {
            int kept = step.apply(cursors, rows, passed);
            if (kept == 0) {
                return null;
            }
            if (kept < rows.count()) {
                rows = narrow(rows, kept);
            }
        }
        return rows;
    }

    private Selection narrow(Selection rows, int kept) {
        int[] narrowed = offsets;
        int[] indexes = passed;
        if (rows.offsets() == null) {
            System.arraycopy(indexes, 0, narrowed, 0, kept);
        } else {
            for (int index = 0; index < kept; index++) {
                narrowed[index] = narrowed[indexes[index]];
            }
        }
        return Selection.ofDistinct(rows.first(), narrowed, kept);
    }

    private void reorder() {
        int start = 0;
        for (int end = 0; end <= steps.length; end++) {
            if (end == steps.length || fixed[end]) {
                Arrays.sort(steps, start, end, CHEAPEST_FIRST);
                start = end + 1;
            }
        }
        for (FilterStep step : steps) {
            step.age();
        }
    }
}
