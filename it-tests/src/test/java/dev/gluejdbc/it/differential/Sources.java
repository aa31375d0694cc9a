package dev.gluejdbc.it.differential;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Writes FROM clauses. */
final class Sources {
    private final Dice dice;
    private final Queries queries;
    private final Expressions expressions;
    private final Reshapes reshapes;

    Sources(Dice dice, Queries queries, Expressions expressions, Reshapes reshapes) {
        this.dice = dice;
        this.queries = queries;
        this.expressions = expressions;
        this.reshapes = reshapes;
    }

    Source from(Scope scope) {
        if (queries.mayGrow() && dice.chance(5)) {
            return using();
        }
        Source source = single(scope);
        while (queries.mayGrow() && dice.chance(40)) {
            source = join(source, scope);
        }
        return source;
    }

    private Source single(Scope scope) {
        String alias = queries.name("s");
        if (!scope.tables().isEmpty() && queries.mayGrow() && dice.chance(60)) {
            String name = dice.pick(List.copyOf(scope.tables().keySet()));
            queries.spend();
            return shrinkable(Source.derived(
                    Fragment.of("? AS ?", name, alias), alias, scope.tables().get(name)));
        }
        if (queries.mayGrow() && dice.chance(25)) {
            return subquery("", scope);
        }
        if (queries.mayGrow() && dice.chance(5)) {
            return shrinkable(dice.chance(60) ? reshapes.pivot(scope) : reshapes.unpivot(scope));
        }
        if (dice.chance(5)) {
            List<Kind> kinds = queries.kinds();
            Fragment rows = Fragment.some(dice.several(
                    1,
                    3,
                    () -> Fragment.of(
                            "(?)",
                            Fragment.all(kinds.stream()
                                    .map(kind -> expressions.of(kind, scope.withoutSubqueries(), 0))
                                    .toList()))));
            return shrinkable(Source.derived(
                    Fragment.of("(VALUES ?) AS ?(?)", rows, alias, Queries.columnNames(kinds)), alias, kinds));
        }
        return table();
    }

    private static Source shrinkable(Source source) {
        return source.written(source.sql());
    }

    Source table() {
        String alias = queries.name("s");
        Term id = Term.column(alias + ".id", Kind.INTEGER);
        List<Term> columns = Stream.concat(
                        Stream.of(id),
                        Table.FIELDS.stream().map(field -> Term.column(alias + "." + field.name(), field.kind())))
                .toList();
        return shrinkable(new Source(Fragment.of("? AS ?", queries.table(), alias), columns, List.of(id), true));
    }

    private Source subquery(String prefix, Scope scope) {
        String alias = queries.name("s");
        List<Kind> kinds = queries.kinds();
        return shrinkable(
                Source.derived(Fragment.of("?(?) AS ?", prefix, queries.query(kinds, scope), alias), alias, kinds));
    }

    private Source join(Source left, Scope scope) {
        int choice = dice.below(100);
        if (choice < 18) {
            return lateral(left, scope);
        }
        if (choice < 26) {
            return asOf(left, scope);
        }
        Source right = single(scope);
        if (queries.mayGrow() && dice.chance(12)) {
            Source nested = join(right, scope);
            right = nested.written(Fragment.of("(?)", nested.sql()));
        }
        if (choice < 34) {
            return left.joined(right, Fragment.of("? CROSS JOIN ?", left.sql(), right.sql()));
        }
        String type = dice.pick("INNER", "INNER", "LEFT", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI");
        // DuckDB takes outer columns and subqueries only in the condition of an inner join.
        Scope visible = type.equals("INNER") ? scope : scope.uncorrelated().withoutSubqueries();
        Fragment join = Fragment.of(
                "? ? JOIN ? ON ?", left.sql(), Fragment.text(type), right.sql(), condition(left, right, visible));
        return type.equals("SEMI") || type.equals("ANTI") ? left.written(join) : left.joined(right, join);
    }

    private Fragment condition(Source left, Source right, Scope scope) {
        Supplier<Fragment> link = () -> expressions.link(scope.reading(left.columns()), scope.reading(right.columns()));
        Supplier<Fragment> any =
                () -> expressions.condition(scope.reading(left.columns()).plus(right.columns()));
        return Kind.BOOLEAN.mark(
                switch (dice.below(10)) {
                    case 0 -> any.get();
                    case 1 -> Fragment.of("(? OR ?)", link.get(), link.get());
                    case 2, 3 -> Fragment.of("(? AND ?)", link.get(), link.get());
                    case 4, 5 -> Fragment.of("(? AND ?)", link.get(), any.get());
                    default -> link.get();
                });
    }

    private Source lateral(Source left, Scope scope) {
        Scope beside = scope.reading(left.columns());
        Source right;
        if (dice.chance(25)) {
            String alias = queries.name("s");
            right = Source.derived(
                    Fragment.of("unnest(?) AS ?(c0)", expressions.of(Kind.LIST, beside.withoutSubqueries(), 1), alias),
                    alias,
                    List.of(Kind.INTEGER));
        } else {
            right = subquery("LATERAL ", beside.inner());
        }
        return left.joined(
                right,
                switch (dice.below(3)) {
                    case 0 -> Fragment.of("? CROSS JOIN ?", left.sql(), right.sql());
                    case 1 -> Fragment.of("? LEFT JOIN ? ON true", left.sql(), right.sql());
                    default ->
                        Fragment.of(
                                "? JOIN ? ON ?",
                                left.sql(),
                                right.sql(),
                                condition(left, right, scope.withoutSubqueries()));
                });
    }

    /** The right side is grouped by its keys, since any of several nearest rows would be right. */
    private Source asOf(Source left, Scope scope) {
        Scope probe = scope.uncorrelated().withoutSubqueries().reading(left.columns());
        Source table = table();
        Kind timeKind = dice.pick(
                List.of(Kind.INTEGER, Kind.INTEGER, Kind.DECIMAL, Kind.DOUBLE, Kind.DATE, Kind.TIMESTAMP, Kind.TEXT));
        Optional<Term> leftTime = expressions.find(timeKind, left.columns());
        Term time = leftTime.orElseGet(() -> expressions.term(probe));
        Term key = expressions.term(probe);
        boolean keyed = dice.chance(60);
        String alias = queries.name("s");
        Fragment rightKey =
                expressions.find(key.kind(), table.columns()).orElseThrow().sql();
        Fragment grouped = Fragment.of(
                "(SELECT ? AS c0, ? AS c1, min(?) AS c2 FROM ? GROUP BY ALL) AS ?",
                expressions.find(time.kind(), table.columns()).orElseThrow().sql(),
                keyed ? rightKey : Fragment.of("max(?)", rightKey),
                table.identity().get(0).sql(),
                table.sql(),
                alias);
        Source right = Source.derived(grouped, alias, List.of(time.kind(), key.kind(), Kind.INTEGER));
        Fragment equality = keyed
                ? Fragment.of(" AND ? ? ?.c1", key.sql(), dice.pick("=", "=", "IS NOT DISTINCT FROM"), alias)
                : Fragment.EMPTY;
        return left.joined(
                right,
                Fragment.of(
                        "? ASOF ?JOIN ? ON ? ? ?.c0?",
                        left.sql(),
                        Fragment.text(dice.pick("", "LEFT ")).optional(),
                        grouped,
                        time.sql(),
                        dice.pick(">=", ">", "<=", "<"),
                        alias,
                        equality));
    }

    private Source using() {
        Source left = table();
        Source right = table();
        Table.Field field = dice.pick(Table.FIELDS);
        Source both = left.joined(
                right,
                Fragment.of(
                        "? ? JOIN ? USING (?)",
                        left.sql(),
                        dice.pick("INNER", "LEFT", "RIGHT", "FULL"),
                        right.sql(),
                        field.name()));
        // It counts as no column, so that a subquery, where the bare name means something else, does not read it.
        Term merged = new Term(Fragment.of("?", field.name()), field.kind());
        return new Source(
                both.sql(),
                Stream.concat(both.columns().stream(), Collections.nCopies(4, merged).stream())
                        .toList(),
                both.identity(),
                true);
    }
}
