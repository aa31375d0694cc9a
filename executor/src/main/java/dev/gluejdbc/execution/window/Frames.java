package dev.gluejdbc.execution.window;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.execution.sort.OrderedColumn;
import dev.gluejdbc.grammar.WindowSyntax.Exclusion;
import dev.gluejdbc.grammar.WindowSyntax.Reach;
import dev.gluejdbc.grammar.WindowSyntax.Unit;
import dev.gluejdbc.plan.Frame;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import org.jspecify.annotations.Nullable;

/** The frames of a batch of rows. Each is one range of positions, or with EXCLUDE up to three, in ascending order. */
final class Frames {
    private final Frame frame;
    private final SortedRows rows;
    private final SortedRows.@Nullable Reader startValues;
    private final SortedRows.@Nullable Reader endValues;

    /** By piece and row. A piece may be empty, but never ends before it starts. */
    private final int[][] starts;

    private final int[][] ends;
    private final int[] bounds;

    /** The start and the end that were last searched for. */
    private final int[] lastEdges = new int[2];

    Frames(Frame frame, SortedRows rows) {
        this.frame = frame;
        this.rows = rows;
        startValues = frame.start().value().map(rows::reader).orElse(null);
        endValues = frame.end().value().map(rows::reader).orElse(null);
        int pieces = switch (frame.exclusion()) {
            case NO_OTHERS -> 1;
            case CURRENT_ROW, GROUP -> 2;
            case TIES -> 3;
        };
        int capacity = Math.min(rows.size(), Batch.MAX_ROWS);
        starts = new int[pieces][capacity];
        ends = new int[pieces][capacity];
        bounds = new int[2 * pieces];
    }

    int pieces() {
        return starts.length;
    }

    int[] starts(int piece) {
        return starts[piece];
    }

    int[] ends(int piece) {
        return ends[piece];
    }

    /** One frame, as the start and end of each piece. Valid until the next call. */
    int[] bounds(int row) {
        for (int piece = 0; piece < pieces(); piece++) {
            bounds[2 * piece] = starts[piece][row];
            bounds[2 * piece + 1] = ends[piece][row];
        }
        return bounds;
    }

    void find(int first, int count) {
        FlatVector lower = startValues == null ? null : startValues.read(first, count);
        FlatVector upper = endValues == null ? null : endValues.read(first, count);
        for (int row = 0; row < count; row++) {
            int position = first + row;
            int start = edge(frame.start().reach(), false, position, lower, row);
            int end = Math.max(start, edge(frame.end().reach(), true, position, upper, row));
            starts[0][row] = start;
            ends[pieces() - 1][row] = end;
            if (pieces() > 1) {
                exclude(position, row, start, end);
            }
        }
    }

    /** Keeps one of each run of equal frames, notes in {@code kept} which is each row's, and returns how many are left. */
    int dropRepeats(int count, int[] kept) {
        int distinct = 0;
        for (int row = 0; row < count; row++) {
            boolean repeats = distinct > 0;
            for (int piece = 0; piece < pieces(); piece++) {
                starts[piece][distinct] = starts[piece][row];
                ends[piece][distinct] = ends[piece][row];
                repeats = repeats
                        && starts[piece][row] == starts[piece][distinct - 1]
                        && ends[piece][row] == ends[piece][distinct - 1];
            }
            distinct += repeats ? 0 : 1;
            kept[row] = distinct - 1;
        }
        return distinct;
    }

    private void exclude(int position, int row, int start, int end) {
        boolean onlyItself = frame.exclusion() == Exclusion.CURRENT_ROW;
        ends[0][row] = clamp(onlyItself ? position : rows.peers().start(position), start, end);
        starts[pieces() - 1][row] =
                clamp(onlyItself ? position + 1 : rows.peers().end(position), start, end);
        if (frame.exclusion() == Exclusion.TIES) {
            starts[1][row] = clamp(position, start, end);
            ends[1][row] = clamp(position + 1, start, end);
        }
    }

    /** The first position of a frame, or the one after its last. */
    private int edge(Reach reach, boolean isEnd, int position, @Nullable FlatVector values, int row) {
        int low = rows.partitions().start(position);
        int high = rows.partitions().end(position);
        if (reach == Reach.UNBOUNDED_PRECEDING || reach == Reach.UNBOUNDED_FOLLOWING) {
            return isEnd ? high : low;
        }
        Runs peers = rows.peers();
        if (frame.unit() == Unit.RANGE) {
            if (values == null || values.isNull(row)) {
                return isEnd ? peers.end(position) : peers.start(position);
            }
            return search(reach, isEnd, position, values, row);
        }
        long steps = (values == null ? 0 : distance(reach, (LongVector) values, row)) + (isEnd ? 1 : 0);
        return frame.unit() == Unit.ROWS
                ? clamp(position + steps, low, high)
                : peers.startOf(
                        clamp(peers.numberAt(position) + steps, peers.numberAt(low), peers.numberAt(high - 1) + 1));
    }

    private long distance(Reach reach, LongVector values, int row) {
        if (values.isNull(row) || values.values()[row] < 0) {
            throw invalid(reach);
        }
        long distance = Math.min(values.values()[row], Integer.MAX_VALUE);
        return reach == Reach.PRECEDING ? -distance : distance;
    }

    private int search(Reach reach, boolean isEnd, int position, FlatVector values, int row) {
        OrderedColumn key = rows.order().get(0);
        int side = key.compare(values, row, rows.address(position));
        if (reach == Reach.PRECEDING ? side > 0 : side < 0) {
            throw invalid(reach);
        }
        int low = side > 0 ? position : rows.partitions().start(position);
        int high = side < 0 ? position : rows.partitions().end(position);
        // The edge is mostly at or just past the last one, so the search strides on from there, and stays within few
        // pages.
        int edge = isEnd ? 1 : 0;
        long stride = 1;
        int middle = Math.max(low, Math.min(high, lastEdges[edge]) - 1);
        while (low < high) {
            int order = key.compare(values, row, rows.address(middle));
            if (isEnd ? order >= 0 : order > 0) {
                low = middle + 1;
            } else {
                high = middle;
                stride = Integer.MAX_VALUE;
            }
            middle = (int) Math.min(low + stride - 1, (low + high) >>> 1);
            stride = Math.min(2 * stride, Integer.MAX_VALUE);
        }
        lastEdges[edge] = low;
        return low;
    }

    private QueryException invalid(Reach reach) {
        return new QueryException(
                SqlState.INVALID_ARGUMENT,
                "The distance of %s ... %s cannot be negative or NULL.".formatted(frame.unit(), reach));
    }

    private static int clamp(long value, int low, int high) {
        return (int) Math.max(low, Math.min(high, value));
    }
}
