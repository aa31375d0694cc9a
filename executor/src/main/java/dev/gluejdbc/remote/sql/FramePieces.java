package dev.gluejdbc.remote.sql;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.grammar.WindowSyntax.Exclusion;
import dev.gluejdbc.grammar.WindowSyntax.Unit;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Frame;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.trino.TrinoFrame;
import dev.gluejdbc.type.SimpleType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Cuts the frames of a window into pieces that Trino can be told: the rows before the current one, that row, and those after
 * it. The rows of each partition are given places, and each piece is then a frame of ROWS between two of them.
 *
 * <p>Trino tells whether a frame of ROWS is empty from the distances of a partition's first row, whichever row it is at. So no
 * piece is ever empty: the current row stands in, and its result is dropped. And the rows after it are seen backwards, so that
 * the first row always has that stand-in. An unbounded piece then only grows, which spares Trino aggregating it anew.
 */
final class FramePieces {
    /** The places of some rows. There are none if either is NULL, or if the first lies past the last. */
    private record Span(Column first, Column last) {}

    /** How many rows away a piece starts and ends. Both are 0 if it has no rows. */
    private record Side(Column far, Column near) {}

    private record Cut(Side before, Column hasCurrent, Side after) {}

    private final Window window;
    private final WindowFrames frames;
    private final Steps steps;
    private final ColumnFactory factory;
    private final Column place;
    private final Column lastPlace;
    private final Span peers;
    private final Map<Frame, Cut> cuts = new HashMap<>();
    private final Map<Window.Call, List<Column>> sizes = new HashMap<>();

    FramePieces(Window window, WindowFrames frames, Steps steps, ColumnFactory factory) {
        this.window = window;
        this.frames = frames;
        this.steps = steps;
        this.factory = factory;
        place = column("place");
        lastPlace = column("last_place");
        peers = new Span(column("first_peer"), column("last_peer"));
    }

    /** The order of the rows by their places, which has no ties. */
    List<SortKey> order() {
        return List.of(SortKey.ascending(place));
    }

    /** The same rows, with the columns that the pieces of these calls read. */
    Select prepare(Select input, List<SortKey> order, List<Window.Call> calls) {
        String amongPeers = over(input, window.order(), "");
        input.putWindowed(place, "row_number() OVER (" + over(input, order, "") + ")");
        input.putWindowed(lastPlace, "count(*) OVER (" + over(input, List.of(), "") + ")");
        input.putWindowed(peers.first, "rank() OVER (" + amongPeers + ")");
        input.putWindowed(peers.last, "count(*) OVER (" + amongPeers + ")");

        Select placed = steps.close(input);
        Map<Frame, Span> spans = new LinkedHashMap<>();
        calls.forEach(call -> spans.computeIfAbsent(call.frame(), frame -> span(placed, call)));

        Select spanned = steps.close(placed);
        spans.forEach((frame, span) -> cuts.put(frame, cut(spanned, span, frame.exclusion())));

        Select cut = steps.close(spanned);
        calls.stream().filter(call -> call.aggregate().isEmpty()).forEach(call -> sizes.put(call, measure(cut, call)));
        return sizes.isEmpty() ? cut : steps.close(cut);
    }

    TrinoFrame of(Select select, Window.Call call) {
        Cut cut = Objects.requireNonNull(cuts.get(call.frame()));
        List<TrinoFrame.Piece> pieces = new ArrayList<>(List.of(piece(select, cut.before, false)));
        if (call.frame().exclusion() == Exclusion.TIES || call.frame().exclusion() == Exclusion.NO_OTHERS) {
            pieces.add(new TrinoFrame.Piece(
                    over(select, order(), "ROWS CURRENT ROW"), select.sql(cut.hasCurrent), /* isBackwards= */ false));
        }
        pieces.add(piece(select, cut.after, true));
        return new TrinoFrame(pieces);
    }

    /** For a function that picks a row, how many rows of each piece it may pick. */
    List<Column> sizes(Window.Call call) {
        return sizes.getOrDefault(call, List.of());
    }

    private Span span(Select select, Window.Call call) {
        Frame frame = call.frame();
        if (frame.unit() == Unit.ROWS) {
            return new Span(
                    put(select, "first", edge(select, frame.start())), put(select, "last", edge(select, frame.end())));
        }
        Span span = new Span(column("first"), column("last"));
        String over = over(select, window.order(), frames.clause(select, call));
        select.putWindowed(span.first, "first_value(%s) OVER (%s)".formatted(select.sql(peers.first), over));
        select.putWindowed(span.last, "last_value(%s) OVER (%s)".formatted(select.sql(peers.last), over));
        return span;
    }

    /** The place of a bound of ROWS. It may lie outside the partition. */
    private String edge(Select select, Frame.Bound bound) {
        String here = select.sql(place);
        return switch (bound.reach()) {
            case UNBOUNDED_PRECEDING -> "BIGINT '1'";
            case PRECEDING -> here + " - " + frames.steps(select, bound);
            case CURRENT_ROW -> here;
            case FOLLOWING -> here + " + " + frames.steps(select, bound);
            case UNBOUNDED_FOLLOWING -> select.sql(lastPlace);
        };
    }

    private Cut cut(Select select, Span span, Exclusion exclusion) {
        Span gap = exclusion == Exclusion.GROUP || exclusion == Exclusion.TIES ? peers : new Span(place, place);
        String first = select.sql(span.first);
        String last = select.sql(span.last);
        String here = select.sql(place);
        Column hasCurrent = factory.create("has_current", SimpleType.BOOLEAN);
        select.put(hasCurrent, new Value("%s BETWEEN %s AND %s".formatted(here, first, last), Value.Kind.EXPRESSION));
        return new Cut(
                side(
                        select,
                        "%s - greatest(%s, 1)".formatted(here, first),
                        "%s - least(%s, %s - 1)".formatted(here, last, select.sql(gap.first))),
                hasCurrent,
                side(
                        select,
                        "least(%s, %s) - %s".formatted(last, select.sql(lastPlace), here),
                        "greatest(%s, %s + 1) - %s".formatted(first, select.sql(gap.last), here)));
    }

    private Side side(Select select, String far, String near) {
        String ifAny = "IF(%s >= %s, ".formatted(far, near);
        return new Side(put(select, "far", ifAny + far + ", 0)"), put(select, "near", ifAny + near + ", 0)"));
    }

    private TrinoFrame.Piece piece(Select select, Side side, boolean isBackwards) {
        String near = select.sql(side.near);
        String rows = "ROWS BETWEEN %s PRECEDING AND %s PRECEDING".formatted(select.sql(side.far), near);
        return new TrinoFrame.Piece(
                over(select, List.of(new SortKey(place, isBackwards, false)), rows), near + " > 0", isBackwards);
    }

    private List<Column> measure(Select select, Window.Call call) {
        String counted = call.ignoresNulls() ? select.sql(call.arguments().get(0)) : "*";
        List<Column> columns = new ArrayList<>();
        for (TrinoFrame.Piece piece : of(select, call).pieces()) {
            Column size = column("size");
            select.putWindowed(
                    size, "IF(%s, count(%s) OVER (%s), 0)".formatted(piece.condition(), counted, piece.over()));
            columns.add(size);
        }
        return columns;
    }

    private String over(Select select, List<SortKey> order, String frame) {
        return select.window(window.partitions(), order, frame);
    }

    private Column put(Select select, String name, String sql) {
        Column column = column(name);
        select.put(column, new Value(sql, Value.Kind.EXPRESSION));
        return column;
    }

    private Column column(String name) {
        return factory.create(name, SimpleType.BIGINT);
    }
}
