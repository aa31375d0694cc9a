package dev.gluejdbc.execution.window;

import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.execution.rows.StoredColumn;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import dev.gluejdbc.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that give the value of another row. Their arguments are the value, a distance and a default. */
final class Navigation implements WindowKernel {
    private final Window.Function function;
    private final SortedRows rows;
    private final Lineup lineup;
    private final Frames frames;
    private final StoredColumn values;
    private final SortedRows.@Nullable Reader distances;
    private final SortedRows.@Nullable Reader defaults;
    private final FlatVector result;

    Navigation(Window.Call call, SortedRows rows, Lineup lineup) {
        List<Column> arguments = call.arguments();
        this.function = call.function();
        this.rows = rows;
        this.lineup = lineup;
        frames = new Frames(call.frame(), rows);
        values = rows.column(arguments.get(0));
        distances = arguments.size() > 1 ? rows.reader(arguments.get(1)) : null;
        defaults = arguments.size() > 2 ? rows.reader(arguments.get(2)) : null;
        result = FlatVector.of(values.type());
    }

    @Override
    public Vector evaluate(int first, int count) {
        frames.find(first, count);
        LongVector distance = distances == null ? null : (LongVector) distances.read(first, count);
        FlatVector fallback = defaults == null ? null : defaults.read(first, count);
        result.reset(count);
        int lastFound = Lineup.NONE;
        for (int row = 0; row < count; row++) {
            boolean unknown = distance != null && distance.isNull(row);
            int found = unknown ? Lineup.NONE : find(row, first + row, distance == null ? 1 : distance.values()[row]);
            boolean repeats = found != Lineup.NONE && found == lastFound && !result.isNull(row - 1);
            lastFound = found;
            if (repeats && result instanceof BytesVector strings) {
                strings.repeat(row - 1, row);
            } else if (found != Lineup.NONE) {
                int address = rows.address(found);
                result.copy(values.vectorAt(address), RowStore.offsetOf(address), row);
            } else if (fallback != null && !unknown) {
                result.copy(fallback, row, row);
            } else {
                result.setNull(row);
            }
        }
        return result;
    }

    private int find(int row, int position, long distance) {
        // No partition is longer, and the sums below cannot overflow.
        long steps = Math.max(-Integer.MAX_VALUE, Math.min(Integer.MAX_VALUE, distance));
        return switch (function) {
            case LAG -> away(row, position, -steps);
            case LEAD -> away(row, position, steps);
            case LAST_VALUE -> lineup.positionAt(frames, row, lineup.size(frames, row) - 1L);
            default -> lineup.positionAt(frames, row, steps - 1);
        };
    }

    private int away(int row, int position, long steps) {
        if (steps == 0) {
            return position;
        }
        long from =
                steps < 0 ? lineup.countBefore(frames, row, position) : lineup.countThrough(frames, row, position) - 1;
        return lineup.positionAt(frames, row, from + steps);
    }
}
