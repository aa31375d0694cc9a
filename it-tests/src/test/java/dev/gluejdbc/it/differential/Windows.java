package dev.gluejdbc.it.differential;

import java.util.ArrayList;
import java.util.List;

/** Writes the window calls of one SELECT. Those that tell peers apart sort last by columns that identify the row. */
final class Windows {
    private final Dice dice;
    private final Expressions expressions;
    private final Aggregates aggregates;
    private final List<Fragment> definitions = new ArrayList<>();

    Windows(Dice dice, Expressions expressions, Aggregates aggregates) {
        this.dice = dice;
        this.expressions = expressions;
        this.aggregates = aggregates;
    }

    /** A call that gives the same values however peers are ordered. */
    Fragment amongPeers(Kind kind, Scope scope) {
        if (kind == Kind.INTEGER && dice.chance(25)) {
            return Fragment.of("?() ?", dice.pick("rank", "dense_rank"), over(scope, keys(scope), Fragment.EMPTY));
        }
        if (kind == Kind.DOUBLE && dice.chance(60)) {
            return Fragment.of(
                    "?() ?", dice.pick("percent_rank", "cume_dist"), over(scope, keys(scope), Fragment.EMPTY));
        }
        return Fragment.of("? ?", aggregates.plain(kind, scope), overPeers(scope));
    }

    Fragment overPeers(Scope scope) {
        Term key = expressions.term(scope);
        List<String> distances = switch (key.kind()) {
            case INTEGER -> List.of("0", "1", "2", "4");
            case DECIMAL, DOUBLE -> List.of("0", "0.5", "1", "2.25");
            case DATE, TIMESTAMP -> List.of("INTERVAL 1 DAY", "INTERVAL 23 HOUR", "INTERVAL 1 MONTH");
            default -> List.of();
        };
        return switch (dice.below(6)) {
            case 0 -> Fragment.of("OVER (?)", partition(scope));
            case 1 -> over(scope, keys(scope), frame("RANGE", List.of()));
            case 2, 3 -> over(scope, keys(scope), frame("GROUPS", List.of("0", "1", "2")));
            default -> over(scope, Fragment.of("??", key.sql(), Aggregates.direction(dice)), frame("RANGE", distances));
        };
    }

    /** A call that depends on each row's position. */
    Fragment byPosition(Kind kind, Scope scope, List<Term> identity) {
        Fragment order = Fragment.of(
                "??",
                Fragment.of("?, ", keys(scope)).optional(),
                Fragment.all(identity.stream().map(Term::sql).toList()));
        if (kind == Kind.INTEGER && dice.chance(30)) {
            return Fragment.of(
                    "? ?",
                    dice.pick("row_number()", "row_number()", "ntile(3)", "ntile(20)"),
                    over(scope, order, Fragment.EMPTY));
        }
        Fragment value = expressions.of(kind, scope, 1);
        Fragment nulls = Fragment.text(dice.pick("", "", " IGNORE NULLS", " IGNORE NULLS", " RESPECT NULLS"))
                .optional();
        if (dice.chance(25)) {
            Fragment fallback = dice.chance(40)
                    ? Fragment.of(", ?", expressions.of(kind, scope, 0)).optional()
                    : Fragment.EMPTY;
            Fragment offset = dice.chance(60)
                    ? Fragment.of(", ??", dice.pick("0", "1", "2", "-1", count(scope)), fallback)
                            .optional()
                    : Fragment.EMPTY;
            return Fragment.of(
                    "?(???) ?", dice.pick("lag", "lead"), value, offset, nulls, over(scope, order, Fragment.EMPTY));
        }
        Fragment call = switch (dice.below(6)) {
            case 0, 1 -> Fragment.of("?(??)", dice.pick("first_value", "last_value"), value, nulls);
            case 2 -> Fragment.of("nth_value(?, ??)", value, dice.pick("1", "2", "3", count(scope)), nulls);
            default -> aggregates.plain(kind, scope);
        };
        return Fragment.of(
                "? ?", call, over(scope, order, frame("ROWS", List.of("0", "1", "2", "3", "100", count(scope)))));
    }

    /** Collects a short frame in order. */
    Fragment collecting(Kind kind, Scope scope, List<Term> identity) {
        return Fragment.of(
                "?(?) OVER (?ORDER BY ? ROWS BETWEEN ? PRECEDING AND ? FOLLOWING?)",
                kind == Kind.LIST ? "list" : "string_agg",
                expressions.of(kind == Kind.LIST ? Kind.INTEGER : kind, scope, 1),
                partition(scope),
                Fragment.all(identity.stream().map(Term::sql).toList()),
                dice.below(3),
                dice.below(3),
                exclusion());
    }

    /** The WINDOW clause for the names that the calls so far use. */
    Fragment clause() {
        return definitions.isEmpty()
                ? Fragment.EMPTY
                : Fragment.of(" WINDOW ?", Fragment.some(definitions)).optional();
    }

    /** Any start of a window may be named, and the rest added where the name is used. */
    private Fragment over(Scope scope, Fragment keys, Fragment frame) {
        Fragment partition = partition(scope);
        Fragment order = Fragment.of("ORDER BY ?", keys);
        return switch (dice.below(12)) {
            case 0 -> Fragment.of("OVER ?", define(Fragment.of("???", partition, order, frame)));
            case 1 -> Fragment.of("OVER (??)", define(Fragment.of("??", partition, order)), frame);
            case 2 -> Fragment.of("OVER (? ??)", define(partition), order, frame);
            case 3 -> Fragment.of("OVER (??)", define(Fragment.of("? ?", define(partition), order)), frame);
            default -> Fragment.of("OVER (???)", partition, order, frame);
        };
    }

    private String define(Fragment window) {
        String name = "v" + definitions.size();
        definitions.add(Fragment.of("? AS (?)", name, window));
        return name;
    }

    /** A small count that changes from row to row. */
    private String count(Scope scope) {
        return expressions
                .find(Kind.INTEGER, scope.own())
                .filter(Term::isColumn)
                .map(term -> "CAST(coalesce(abs(" + term.sql() + " % 3), 1) AS BIGINT)")
                .orElse("1");
    }

    private Fragment partition(Scope scope) {
        return dice.chance(45)
                ? Fragment.EMPTY
                : Fragment.of("PARTITION BY ? ", Fragment.some(dice.several(1, 2, () -> key(scope))))
                        .optional();
    }

    private Fragment keys(Scope scope) {
        return Fragment.some(dice.several(1, 2, () -> Fragment.of("??", key(scope), Aggregates.direction(dice))));
    }

    private Fragment key(Scope scope) {
        return dice.chance(85) ? expressions.term(scope).sql() : expressions.of(Kind.any(dice), scope, 1);
    }

    private Fragment frame(String unit, List<String> distances) {
        if (dice.chance(12)) {
            return Fragment.EMPTY;
        }
        List<String> bounds = new ArrayList<>(List.of("UNBOUNDED PRECEDING", "CURRENT ROW", "UNBOUNDED FOLLOWING"));
        if (!distances.isEmpty()) {
            bounds.add(2, "? FOLLOWING");
            bounds.add(1, "? PRECEDING");
        }
        int start = dice.below(bounds.size() - 1);
        int end = dice.between(Math.max(start, 1), bounds.size() - 1);
        Object[] offsets = distances.isEmpty()
                ? new Object[0]
                : dice.several(2, 2, () -> dice.pick(distances)).toArray();
        return Fragment.of(
                        " ? ??",
                        unit,
                        Fragment.of("BETWEEN " + bounds.get(start) + " AND " + bounds.get(end), offsets),
                        exclusion())
                .optional();
    }

    private Fragment exclusion() {
        return dice.chance(30)
                ? Fragment.text(" EXCLUDE " + dice.pick("CURRENT ROW", "GROUP", "TIES", "NO OTHERS"))
                        .optional()
                : Fragment.EMPTY;
    }
}
