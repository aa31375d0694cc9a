package dev.gluejdbc.remote.sql;

import dev.gluejdbc.grammar.WindowSyntax.Exclusion;
import dev.gluejdbc.grammar.WindowSyntax.Reach;
import dev.gluejdbc.grammar.WindowSyntax.Unit;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Frame;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.plan.Window;
import java.time.ZoneId;
import java.util.List;

/** Writes a window: decides in which order each call sees the rows, and whether Trino can be told its frame. */
record WindowWriter(Steps steps, Ties ties, ColumnFactory factory, ZoneId zone) {
    Select write(Select input, Window window) {
        for (Window.Item item : window.items()) {
            if (!item.call().ownOrder().isEmpty()) {
                throw WindowCall.refusal(
                        item.call(), "has an ORDER BY among its arguments, which Trino does not allow");
            }
        }
        List<SortKey> order = rowOrder(input, window);
        Select select = steps.reading(input, window.read(), order);
        WindowFrames frames = new WindowFrames(window, zone);
        FramePieces pieces = new FramePieces(window, frames, steps, factory);
        boolean breaksTies = !order.equals(window.order());
        List<Window.Call> inPieces = window.items().stream()
                .map(Window.Item::call)
                .filter(call -> needsPieces(call, frames, breaksTies))
                .toList();
        if (!inPieces.isEmpty()) {
            select = pieces.prepare(select, order, inPieces);
            order = pieces.order();
        }
        for (Window.Item item : window.items()) {
            Window.Call call = item.call();
            WindowCall writer = new WindowCall(select, call, frames);
            select.putWindowed(
                    item.column(),
                    inPieces.contains(call)
                            ? writer.over(pieces.of(select, call), pieces.sizes(call))
                            : writer.over(select.window(
                                    window.partitions(),
                                    seesTies(call) && !goesByPeers(call.frame()) ? order : window.order(),
                                    frames.clause(select, call))));
        }
        if (!window.partitions().isEmpty() || !window.order().isEmpty()) {
            select.setOrder(List.of());
        }
        select.addStage();
        return select;
    }

    /** The window's own order, and if a call could tell, what decides its ties. */
    private List<SortKey> rowOrder(Select input, Window window) {
        List<Window.Item> seeing =
                window.items().stream().filter(item -> seesTies(item.call())).toList();
        if (seeing.isEmpty()) {
            return window.order();
        }
        List<SortKey> order = input.orderAfter(window.order());
        if (order.isEmpty()) {
            seeing.forEach(item -> ties.checkUnordered(window, item));
        }
        return ties.settle(window, window.partitions(), order);
    }

    /**
     * Trino has no EXCLUDE, would take the keys that break ties to tell peers apart too, and misjudges whether a frame of ROWS is
     * empty if its distances vary.
     */
    private static boolean needsPieces(Window.Call call, WindowFrames frames, boolean breaksTies) {
        Frame frame = call.frame();
        boolean mayBeEmpty =
                frame.start().reach() == Reach.FOLLOWING || frame.end().reach() == Reach.PRECEDING;
        return frame.exclusion() != Exclusion.NO_OTHERS
                || (breaksTies && seesTies(call) && goesByPeers(frame))
                || (frame.unit() == Unit.ROWS && mayBeEmpty && frames.varies(frame));
    }

    /** Whether it tells apart rows that tie in the window's order. */
    private static boolean seesTies(Window.Call call) {
        Frame frame = call.frame();
        return switch (call.function()) {
            case RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST -> false;
            case AGGREGATE ->
                call.aggregate().orElseThrow().dependsOnOrder() || (frame.unit() == Unit.ROWS && isBounded(frame));
            default -> true;
        };
    }

    private static boolean goesByPeers(Frame frame) {
        return frame.unit() != Unit.ROWS && isBounded(frame);
    }

    private static boolean isBounded(Frame frame) {
        return frame.start().reach() != Reach.UNBOUNDED_PRECEDING || frame.end().reach() != Reach.UNBOUNDED_FOLLOWING;
    }
}
