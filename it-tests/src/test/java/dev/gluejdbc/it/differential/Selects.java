package dev.gluejdbc.it.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes single SELECTs: plain, grouped or with windows. */
final class Selects {
    /** Identifies the one row of an aggregation without keys. */
    private static final Term WHOLE = new Term(Fragment.of("?", "count(*)"), Kind.INTEGER);

    private final Dice dice;
    private final Expressions expressions;
    private final Sources sources;
    private final Aggregates aggregates;

    /** The clauses from FROM to HAVING, with what the select list can read after them. */
    private record Body(Fragment sql, Scope scope, List<Term> identity, boolean unique) {}

    Selects(Dice dice, Expressions expressions, Sources sources) {
        this.dice = dice;
        this.expressions = expressions;
        this.sources = sources;
        aggregates = new Aggregates(dice, expressions);
    }

    Fragment any(List<Kind> kinds, Scope scope) {
        Body body = rows(scope);
        if (dice.chance(30)) {
            body = grouped(body, kinds, dice.chance(80));
        }
        return dice.chance(22)
                ? windowed(body, kinds)
                : select(items(kinds, body.scope()), body, Fragment.EMPTY).as(kinds);
    }

    /** Aggregates all rows into one. */
    Fragment total(List<Kind> kinds, Scope scope) {
        Body body = rows(scope);
        return Fragment.of(
                "SELECT ? ?",
                named(kinds.stream()
                        .map(kind -> aggregates.exact(kind, body.scope()))
                        .toList()),
                body.sql());
    }

    /**
     * Ends in a floating sum, so nothing may be built on it. The tolerance is relative, and the added constant makes it
     * hold for a sum that should be zero.
     */
    Fragment approximate(List<Kind> kinds) {
        Body body = rows(Scope.TOP);
        Scope scope = body.scope().withoutSubqueries();
        Fragment sum = aggregates.approximate(scope);
        if (dice.chance(40)) {
            Windows windows = new Windows(dice, expressions, aggregates);
            return Fragment.of(
                    "SELECT ?, ? ? + 1000 AS approximate ??",
                    named(items(kinds, scope)),
                    sum,
                    windows.overPeers(scope),
                    body.sql(),
                    windows.clause());
        }
        Body grouped = grouped(body, kinds, dice.chance(80));
        return Fragment.of(
                "SELECT ?, ? + 1000 AS approximate ?", named(items(kinds, grouped.scope())), sum, grouped.sql());
    }

    private Fragment select(List<Fragment> items, Body body, Fragment lastClauses) {
        // Under DISTINCT, DuckDB loses the row that a correlated aggregate gives for no input.
        boolean mayLoseRow = !body.scope().outer().isEmpty() && body.identity().equals(List.of(WHOLE));
        return Fragment.of(
                "SELECT ?? ??",
                Fragment.text(dice.chance(10) && !mayLoseRow ? "DISTINCT " : "").optional(),
                named(items),
                body.sql(),
                lastClauses);
    }

    private static Fragment named(List<Fragment> items) {
        return Fragment.some(IntStream.range(0, items.size())
                .mapToObj(index -> Fragment.of("? AS c?", items.get(index), index))
                .toList());
    }

    private List<Fragment> items(List<Kind> kinds, Scope scope) {
        return kinds.stream()
                .map(kind -> expressions
                        .find(kind, scope.own())
                        .filter(term -> dice.chance(55))
                        .map(term -> kind.mark(term.sql()))
                        .orElseGet(() -> expressions.of(kind, scope, dice.between(1, 2))))
                .toList();
    }

    private Body rows(Scope around) {
        Source source = sources.from(around);
        Scope scope = around.reading(source.columns());
        Fragment condition = Fragment.EMPTY;
        if (!around.outer().isEmpty() && dice.chance(70)) {
            condition = expressions.link(around.reading(around.outer()), scope);
            if (dice.chance(30)) {
                condition = Kind.BOOLEAN.mark(
                        Fragment.of("(? ? ?)", condition, dice.pick("AND", "AND", "OR"), expressions.condition(scope)));
            }
        } else if (dice.chance(45)) {
            condition = expressions.condition(scope);
        }
        Fragment where = condition.equals(Fragment.EMPTY)
                ? condition
                : Fragment.of(" WHERE ?", condition).optional();
        return new Body(Fragment.of("FROM ??", source.sql(), where), scope, source.identity(), source.unique());
    }

    private Body grouped(Body body, List<Kind> kinds, boolean hasKeys) {
        Scope scope = body.scope();
        List<Term> keys = hasKeys
                ? dice.several(1, 3, () -> key(scope, dice.pick(kinds))).stream()
                        .distinct()
                        .toList()
                : List.of();
        List<Term> identity = new ArrayList<>(keys);
        List<Term> terms = new ArrayList<>();
        for (Kind kind : kinds) {
            // Wrapped, so that count(*) is not taken for a column.
            terms.add(new Term(Fragment.of("?", aggregates.exact(kind, scope)), kind));
        }
        List<Fragment> written = keys.stream().map(Term::sql).toList();
        Fragment groupBy = Fragment.text(" GROUP BY ()");
        boolean hasSets = hasKeys && dice.chance(30);
        if (hasSets) {
            groupBy = Fragment.of(
                    " GROUP BY ?", groupingSets(written, !scope.outer().isEmpty()));
            identity.add(new Term(Fragment.of("grouping(?)", Fragment.all(dice.shuffled(written))), Kind.INTEGER));
        } else if (hasKeys) {
            groupBy = Fragment.of(" GROUP BY ?", Fragment.some(written));
        } else {
            identity.add(WHOLE);
        }
        terms.addAll(identity);
        Scope after = scope.reading(terms);
        Fragment having = dice.chance(25)
                ? Fragment.of(" HAVING ?", expressions.condition(after)).optional()
                : Fragment.EMPTY;
        return new Body(Fragment.of("???", body.sql(), groupBy.optional(), having), after, identity, !hasSets);
    }

    private Term key(Scope scope, Kind wanted) {
        Term term = expressions
                .find(wanted, scope.own())
                .filter(found -> dice.chance(60))
                .orElseGet(() -> expressions.term(scope));
        return dice.chance(85)
                ? term
                : new Term(
                        Fragment.of(
                                "coalesce(?, ?)",
                                term.sql(),
                                expressions.of(term.kind(), scope.withoutSubqueries(), 1)),
                        term.kind());
    }

    /** In a correlated subquery every set gets a key, because there DuckDB's grouping() is NULL in the row that an empty set gives for no input. */
    private Fragment groupingSets(List<Fragment> keys, boolean mayBeCorrelated) {
        return mayBeCorrelated || dice.chance(20)
                ? Fragment.of("?, ?", dice.pick(keys), groupingSets(keys))
                : groupingSets(keys);
    }

    private Fragment groupingSets(List<Fragment> keys) {
        return switch (dice.below(3)) {
            case 0 -> Fragment.of("ROLLUP (?)", Fragment.some(keys));
            case 1 -> Fragment.of("CUBE (?)", Fragment.some(keys));

            default ->
                Fragment.of(
                        "GROUPING SETS ((?), ?)",
                        Fragment.some(keys),
                        Fragment.some(dice.several(
                                1,
                                2,
                                () -> Fragment.of(
                                        "(?)",
                                        Fragment.all(keys.stream()
                                                .filter(key -> dice.chance(50))
                                                .toList())))));
        };
    }

    /** Among rows that are alike only one call may depend on position, because two need not break the tie alike. */
    private Fragment windowed(Body body, List<Kind> kinds) {
        Scope scope = body.scope().withoutSubqueries();
        List<Fragment> items = new ArrayList<>(items(kinds, body.scope()));
        Windows windows = new Windows(dice, expressions, aggregates);
        int certain = dice.below(kinds.size() + 1);
        boolean mayUsePosition = true;
        Fragment qualify = Fragment.EMPTY;
        for (int index = 0; index <= kinds.size(); index++) {
            if (index != certain && !dice.chance(25)) {
                continue;
            }
            Kind kind = index < kinds.size() ? kinds.get(index) : Kind.INTEGER;
            Fragment call;
            if (mayUsePosition && dice.chance(55)) {
                call = (kind == Kind.LIST || kind == Kind.TEXT) && dice.chance(40)
                        ? windows.collecting(kind, scope, body.identity())
                        : windows.byPosition(kind, scope, body.identity());
                mayUsePosition = body.unique();
            } else {
                call = windows.amongPeers(kind, scope);
            }
            if (index < kinds.size()) {
                items.set(index, kind.mark(call));
            } else {
                qualify = Fragment.of(
                                " QUALIFY ? ? ?", call, dice.pick("=", "<=", "<=", "<", ">", "<>"), dice.between(1, 3))
                        .optional();
            }
        }
        return select(items, body, Fragment.of("??", windows.clause(), qualify)).as(kinds);
    }
}
