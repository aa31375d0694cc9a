package dev.gluejdbc.it.differential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes what stands for many columns at once: COLUMNS, PIVOT and UNPIVOT. Each is built on another query. */
final class Reshapes {
    private static final List<Kind> SPREAD = List.of(Kind.INTEGER, Kind.INTEGER, Kind.TEXT, Kind.BOOLEAN, Kind.DATE);

    private final Dice dice;
    private final Queries queries;
    private final Expressions expressions;

    Reshapes(Dice dice, Queries queries, Expressions expressions) {
        this.dice = dice;
        this.queries = queries;
        this.expressions = expressions;
    }

    /** Picks all but the last column of a query, and repeats an expression around each. */
    Fragment columns(List<Kind> kinds, Scope scope) {
        List<Kind> given =
                Stream.concat(kinds.stream(), Stream.of(Kind.any(dice))).toList();
        String alias = queries.name("s");
        String last = "c" + kinds.size();
        Source source = Source.derived(queries.query(given, scope), alias, given);
        Fragment condition =
                expressions.condition(scope.withoutSubqueries().uncorrelated().reading(source.columns()));
        Fragment picked = Fragment.of(
                "COLUMNS(?)",
                dice.pick(
                        "* EXCLUDE (%s)".formatted(last),
                        "%s.* EXCLUDE %s".formatted(alias, last),
                        "'c[0-%d]'".formatted(kinds.size() - 1),
                        "['%s']".formatted(Queries.columnNames(kinds).replace(", ", "', '")),
                        "lambda name: name < '%s'".formatted(last)));
        Fragment item = switch (dice.below(6)) {
            case 0 -> Fragment.of("?(?)", dice.pick("min", "max"), picked);
            case 1 -> Fragment.of("max(?) OVER (PARTITION BY ?)", picked, last);
            case 2 -> Fragment.of("CASE WHEN ? THEN ? END", condition, picked);
            case 3 -> Fragment.of("CASE WHEN row(*COLUMNS(*)) <= row(*COLUMNS(*)) THEN ? END", picked);
            default -> picked;
        };
        Fragment where = dice.chance(30)
                ? Fragment.of(" WHERE COLUMNS('c[0?]') IS NOT NULL", kinds.size())
                        .optional()
                : Fragment.EMPTY;
        return Fragment.of(
                "FROM (SELECT ? FROM (?) AS ??) AS ?(?)",
                item,
                source.sql(),
                alias,
                where,
                queries.name("s"),
                Queries.columnNames(kinds));
    }

    /** The rows are grouped by c0, spread by c1 and aggregated over c2. */
    Source pivot(Scope scope) {
        List<Kind> given = List.of(Kind.any(dice), dice.pick(SPREAD), Kind.any(dice));
        Fragment input = queries.query(given, scope);
        List<String> values = dice.several(1, 3, () -> given.get(1).literal(dice)).stream()
                .distinct()
                .toList();
        Fragment listed = Fragment.all(IntStream.range(0, values.size())
                .mapToObj(index -> Fragment.of("? AS p?", values.get(index), index))
                .toList());
        boolean counts = dice.chance(40);
        String aggregates = dice.pick("min(c2)", "max(c2)") + (counts ? " AS extreme, count(*) AS tally" : "");
        List<Kind> kinds = new ArrayList<>(List.of(given.get(0)));
        values.forEach(value -> kinds.addAll(counts ? List.of(given.get(2), Kind.INTEGER) : List.of(given.get(2))));
        return named(
                dice.chance(50)
                        ? Fragment.of(
                                "PIVOT (?) ON c1 IN (?) USING ??",
                                input,
                                listed,
                                aggregates,
                                dice.pick("", " GROUP BY c0"))
                        : Fragment.of("FROM (?) PIVOT (? FOR c1 IN (?))", input, aggregates, listed),
                kinds);
    }

    /** The data decides its columns, so nothing may be built on it. */
    Fragment openPivot() {
        List<Kind> given = List.of(Kind.any(dice), dice.pick(SPREAD), Kind.any(dice), Kind.BOOLEAN);
        return Fragment.of(
                "PIVOT (FROM (?) ORDER BY ALL LIMIT 20) ON ? USING ??",
                queries.query(given, Scope.TOP),
                dice.pick("c1", "c1", "c1, c3"),
                dice.pick("min(c2)", "count(c2)", "max(c2), count(*)"),
                Fragment.text(dice.pick("", " GROUP BY c0")).optional());
    }

    /** Keeps c0 and stacks the other columns. */
    Source unpivot(Scope scope) {
        Kind kept = Kind.any(dice);
        Kind stacked = Kind.any(dice);
        List<Kind> given = Stream.concat(Stream.of(kept), Collections.nCopies(dice.between(1, 3), stacked).stream())
                .toList();
        Fragment input = queries.query(given, scope);
        String listed = dice.pick(Queries.columnNames(given).substring("c0, ".length()), "COLUMNS(* EXCLUDE c0)");
        return named(
                dice.chance(50)
                        ? Fragment.of("UNPIVOT (?) ON ? INTO NAME heading VALUE cell", input, listed)
                        : Fragment.of(
                                "FROM (?) UNPIVOT ?(cell FOR heading IN (?))",
                                input,
                                dice.pick("", "INCLUDE NULLS "),
                                listed),
                List.of(kept, Kind.TEXT, stacked));
    }

    private Source named(Fragment query, List<Kind> kinds) {
        String alias = queries.name("s");
        return Source.derived(Fragment.of("(?) AS ?(?)", query, alias, Queries.columnNames(kinds)), alias, kinds);
    }
}
