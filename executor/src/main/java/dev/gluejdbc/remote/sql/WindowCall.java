package dev.gluejdbc.remote.sql;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.trino.TrinoAggregate;
import dev.gluejdbc.trino.TrinoFrame;
import dev.gluejdbc.trino.Untranslatable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes one call of a window function. Trino fails on a distance below 1, so those are answered around its function. */
record WindowCall(Select select, Window.Call call, WindowFrames frames) {
    static Untranslatable refusal(Window.Call call, String why) {
        return new Untranslatable("the window function " + call.name() + " " + why);
    }

    /** @param window what stands between the parentheses of OVER */
    String over(String window) {
        return switch (call.function()) {
            case AGGREGATE -> aggregate(TrinoFrame.whole(window));
            case FILL -> throw Untranslatable.noTranslation("the window function fill");
            case NTILE ->
                apply("ntile", List.of(frames.count(select, call.arguments().get(0))), window);
            case NTH_VALUE -> ifCounted(at("nth_value", count(), window));
            case LAG -> shifted("lag", "lead", window);
            case LEAD -> shifted("lead", "lag", window);
            default -> apply(call.name(), select.sql(call.arguments()), window);
        };
    }

    /**
     * A function that picks a row asks the first piece that reaches it.
     *
     * @param sizes how many rows of each piece it may pick
     */
    String over(TrinoFrame frame, List<Column> sizes) {
        if (call.aggregate().isPresent()) {
            return aggregate(frame);
        }
        boolean isNth = call.function() == Window.Function.NTH_VALUE;
        boolean fromEnd = call.function() == Window.Function.LAST_VALUE;
        String remaining = isNth ? count() : "1";
        StringBuilder sql = new StringBuilder("CASE");
        for (int asked = 0; asked < sizes.size(); asked++) {
            int index = fromEnd ? sizes.size() - 1 - asked : asked;
            TrinoFrame.Piece piece = frame.pieces().get(index);
            String size = select.sql(sizes.get(index));
            String position = piece.isBackwards() ? "%s + 1 - (%s)".formatted(size, remaining) : remaining;
            String value = isNth
                    ? at("nth_value", "greatest(" + position + ", 1)", piece.over())
                    : apply(
                            fromEnd == piece.isBackwards() ? "first_value" : "last_value",
                            select.sql(call.arguments()),
                            piece.over());
            sql.append(" WHEN %s <= %s THEN %s".formatted(remaining, size, value));
            remaining += " - " + size;
        }
        return isNth ? ifCounted(sql + " END") : sql + " END";
    }

    private String aggregate(TrinoFrame frame) {
        return TrinoAggregate.over(
                        call.aggregate().orElseThrow(),
                        select.sql(call.arguments()),
                        call.filter().map(select::sql),
                        frame)
                .sql();
    }

    /** A negative distance looks the other way. */
    private String shifted(String name, String opposite, String window) {
        if (call.arguments().size() == 1) {
            return apply(name, select.sql(call.arguments()), window);
        }
        String ahead = at(name, count(), window);
        if (constantCount().isPresent()) {
            return ahead;
        }
        String distance = select.sql(distance());
        String back = "IF(%1$s < 0, -greatest(%1$s, -%2$s), 1)".formatted(distance, WindowFrames.MAX_COUNT);
        return "CASE sign(%s) WHEN 1 THEN %s WHEN -1 THEN %s WHEN 0 THEN %s END"
                .formatted(
                        distance,
                        ahead,
                        at(opposite, back, window),
                        select.sql(call.arguments().get(0)));
    }

    private Column distance() {
        return call.arguments().get(1);
    }

    private Optional<Long> constantCount() {
        return frames.constantCount(distance()).filter(count -> count > 0);
    }

    /** The distance where it is positive, and otherwise one that does not fail. */
    private String count() {
        return constantCount()
                .map(String::valueOf)
                .orElseGet(
                        () -> "IF(%s > 0, %s, 1)".formatted(select.sql(distance()), frames.count(select, distance())));
    }

    private String ifCounted(String value) {
        return constantCount().isPresent() ? value : "IF(%s > 0, %s)".formatted(select.sql(distance()), value);
    }

    private String at(String name, String distance, String window) {
        List<String> arguments = new ArrayList<>();
        for (Column argument : call.arguments()) {
            arguments.add(arguments.size() == 1 ? distance : select.sql(argument));
        }
        return apply(name, arguments, window);
    }

    private String apply(String name, List<String> arguments, String window) {
        return "%s(%s)%s OVER (%s)"
                .formatted(name, String.join(", ", arguments), call.ignoresNulls() ? " IGNORE NULLS" : "", window);
    }
}
