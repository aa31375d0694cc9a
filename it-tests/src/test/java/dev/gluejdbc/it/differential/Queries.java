package dev.gluejdbc.it.differential;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes one random query over the seeded tables. The role of each query within it is the list of its columns' kinds. */
final class Queries {
    private final Dice dice;
    private final Expressions expressions;
    private final Sources sources;
    private final Selects selects;
    private final Reshapes reshapes;

    /** How many more tables may be read. Each can multiply the rows, so this bounds the work. */
    private int allowance;

    private boolean largeIsNext;
    private int names;

    private Queries(Dice dice) {
        this.dice = dice;
        expressions = new Expressions(dice, this);
        reshapes = new Reshapes(dice, this, expressions);
        sources = new Sources(dice, this, expressions, reshapes);
        selects = new Selects(dice, expressions, sources);
        largeIsNext = dice.chance(3);
        allowance = dice.between(1, largeIsNext ? 2 : 4);
    }

    static Probe probe(Dice dice) {
        Queries queries = new Queries(dice);
        List<Kind> kinds = queries.kinds();
        if (dice.chance(8)) {
            return Probe.query(queries.selects.approximate(kinds));
        }
        if (dice.chance(2)) {
            return Probe.query(queries.reshapes.openPivot());
        }
        Fragment query = queries.query(kinds, Scope.TOP);
        return Probe.query(
                dice.chance(25) ? Fragment.of("FROM (?)??", query, Probe.SORTED, queries.totalOrder(kinds)) : query);
    }

    boolean mayGrow() {
        return allowance > 0 && names < 24;
    }

    void spend() {
        allowance--;
    }

    String table() {
        spend();
        String name = largeIsNext ? Table.LARGE : dice.pick(dice.chance(70) ? Table.SMALL.subList(0, 3) : Table.SMALL);
        largeIsNext = false;
        return name;
    }

    String name(String prefix) {
        return prefix + names++;
    }

    List<Kind> kinds() {
        return dice.several(1, 4, () -> Kind.any(dice));
    }

    static String columnNames(List<Kind> kinds) {
        return IntStream.range(0, kinds.size()).mapToObj(index -> "c" + index).collect(Collectors.joining(", "));
    }

    Fragment query(List<Kind> kinds, Scope scope) {
        int choice = mayGrow() ? dice.below(100) : 100;
        Fragment query;
        if (choice < 7) {
            query = with(kinds, scope);
        } else if (choice < 10) {
            query = recursive(kinds, scope);
        } else if (choice < 20) {
            query = setOperation(kinds, scope);
        } else if (choice < 23) {
            String keys = columnNames(kinds.subList(0, dice.between(1, kinds.size())));
            query = Fragment.of(
                    "SELECT DISTINCT ON (?) * FROM (?) ORDER BY ?", keys, selects.any(kinds, scope), totalOrder(kinds));
        } else if (choice < 27) {
            query = reshapes.columns(kinds, scope);
        } else {
            query = selects.any(kinds, scope);
        }
        if (dice.chance(12)) {
            query = Fragment.of(
                    choice < 23 ? "FROM (?) ORDER BY ? LIMIT ??" : "? ORDER BY ? LIMIT ??",
                    query.as(kinds),
                    totalOrder(kinds),
                    dice.pick("1", "2", "3", "5", "3000"),
                    offset());
        }
        return query.as(kinds);
    }

    /** A query of one column and at most one row. */
    Fragment singleRow(Kind kind, Scope scope) {
        List<Kind> kinds = List.of(kind);
        return dice.chance(60)
                ? selects.total(kinds, scope)
                : Fragment.of("? ORDER BY ? LIMIT 1?", selects.any(kinds, scope), totalOrder(kinds), offset());
    }

    private Fragment offset() {
        return dice.chance(25) ? Fragment.of(" OFFSET ?", dice.between(1, 2)).optional() : Fragment.EMPTY;
    }

    private Fragment totalOrder(List<Kind> kinds) {
        return Fragment.all(dice.shuffled(IntStream.rangeClosed(1, kinds.size())
                        .mapToObj(position -> Fragment.of("??", position, Aggregates.direction(dice)))
                        .toList()))
                .or("ALL");
    }

    private Fragment setOperation(List<Kind> kinds, Scope scope) {
        String operator = dice.pick(
                "UNION",
                "UNION ALL",
                "UNION ALL",
                "UNION BY NAME",
                "INTERSECT",
                "INTERSECT ALL",
                "EXCEPT",
                "EXCEPT ALL");
        if (dice.chance(40)) {
            // Unrelated queries seldom share a row, so this one meets a part of itself.
            String alias = name("s");
            Source copy = Source.derived(Fragment.EMPTY, alias, kinds);
            Fragment query = query(kinds, scope);
            Fragment where = Fragment.of(
                            " WHERE ?",
                            expressions.condition(scope.withoutSubqueries().reading(copy.columns())))
                    .optional();
            return Fragment.of(
                    "(?) ? (SELECT ?* FROM (?1) AS ??)", query, operator, dice.pick("", "DISTINCT "), alias, where);
        }
        return Fragment.of("(?) ? (?)", query(kinds, scope), operator, query(kinds, scope));
    }

    private Fragment with(List<Kind> kinds, Scope scope) {
        String name = name("w");
        List<Kind> defined = kinds();
        Fragment definition = query(defined, scope);
        allowance = Math.max(allowance, 0) + 1;
        return Fragment.of(
                "WITH ? AS ?(?) ?",
                name,
                Fragment.text(dice.pick("", "", "MATERIALIZED ", "NOT MATERIALIZED "))
                        .optional(),
                definition,
                selects.any(kinds, scope.withTable(name, defined)));
    }

    /** The last column counts the steps, which ends the recursion. */
    private Fragment recursive(List<Kind> kinds, Scope scope) {
        String name = name("w");
        List<Kind> carried = kinds();
        List<Kind> defined =
                Stream.concat(carried.stream(), Stream.of(Kind.INTEGER)).toList();
        Fragment anchor = selects.any(carried, scope);
        Source previous = Source.derived(Fragment.text(name), name, defined);
        Scope step = scope.withoutSubqueries().reading(previous.columns());
        Fragment join = Fragment.EMPTY;
        int steps = dice.between(1, 4);
        if (mayGrow() && dice.chance(60)) {
            Source table = sources.table();
            join = Fragment.of(
                            " ? JOIN ? ON ?",
                            dice.pick("INNER", "LEFT"),
                            table.sql(),
                            expressions.link(
                                    step.uncorrelated(), step.uncorrelated().reading(table.columns())))
                    .optional();
            step = step.plus(table.columns());
            steps = allowance > 1 ? 2 : 1;
        }
        Scope visible = step;
        Fragment next = Fragment.all(
                carried.stream().map(kind -> expressions.of(kind, visible, 1)).toList());
        String counter = name + ".c" + carried.size();
        allowance = 1;
        return Fragment.of(
                "WITH RECURSIVE ?(?) AS (SELECT *, 0 FROM (?) UNION ?SELECT ?, ? + 1 FROM ?1? WHERE ?6 < ?) ?",
                name,
                columnNames(defined),
                anchor,
                dice.pick("", "ALL "),
                next,
                counter,
                join,
                steps,
                selects.any(kinds, scope.withTable(name, defined)));
    }
}
