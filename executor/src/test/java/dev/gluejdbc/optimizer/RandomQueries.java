package dev.gluejdbc.optimizer;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Writes queries with joins of every kind and subqueries correlated at any depth, each of which has one right answer.
 * Every table, derived or not, has the integer columns a, b and c.
 */
final class RandomQueries {
    static final int TABLES = 4;

    private static final List<String> COMPARISONS =
            List.of("=", "=", "=", "<", "<=", ">", ">=", "<>", "IS NOT DISTINCT FROM", "IS DISTINCT FROM");

    private final Random random;
    private final Deque<String> definitions = new ArrayDeque<>();
    private int names;

    /** The aliases of one FROM clause, and those of the queries around it. */
    private record Scope(List<String> own, List<String> outer) {
        List<String> all() {
            return Stream.concat(own.stream(), outer.stream()).toList();
        }
    }

    private record From(String sql, List<String> aliases) {}

    RandomQueries(long seed) {
        random = new Random(seed);
    }

    String next() {
        return query(List.of(), 1 + random.nextInt(3));
    }

    private String query(List<String> outer, int depth) {
        if (depth > 0 && chance(10)) {
            String name = "w" + names++;
            String definition = query(outer, depth - 1);
            definitions.push(name);
            String body = select(outer, depth);
            definitions.pop();
            return "WITH %s AS (%s) %s".formatted(name, definition, body);
        }
        if (depth > 0 && chance(10)) {
            return "(%s) %s (%s)"
                    .formatted(
                            select(outer, depth - 1),
                            pick("UNION ALL", "UNION ALL", "UNION"),
                            select(outer, depth - 1));
        }
        String select = select(outer, depth);
        return chance(15)
                ? "%s ORDER BY 1 %s, 2, 3 LIMIT %d OFFSET %d"
                        .formatted(select, pick("ASC", "DESC"), random.nextInt(5), random.nextInt(2))
                : select;
    }

    private String select(List<String> outer, int depth) {
        From from = from(outer, depth, pick(1, 1, 1, 2, 2, 3, 4));
        Scope scope = new Scope(from.aliases, outer);
        String rest = " FROM " + from.sql + (chance(75) ? " WHERE " + conjunction(scope, depth) : "");
        if (chance(70)) {
            return "SELECT %s%s AS a, %s AS b, %s AS c%s"
                    .formatted(
                            chance(10) ? "DISTINCT " : "", value(scope, 0), value(scope, depth), value(scope, 0), rest);
        }
        String group = chance(50) ? column(from.aliases) : "";
        return "SELECT %s AS a, %s AS b, %s AS c%s%s%s"
                .formatted(
                        group.isEmpty() ? measure(scope) : group,
                        measure(scope),
                        measure(scope),
                        rest,
                        group.isEmpty() ? "" : " GROUP BY " + group,
                        chance(20) ? " HAVING " + measure(scope) + " " + pick("<", ">") + " 2" : "");
    }

    private String measure(Scope scope) {
        String argument = column(scope.own) + (chance(15) ? " + " + column(scope.all()) : "");
        String call = chance(20)
                ? "count(*)"
                : "%s(%s%s)".formatted(pick("count", "sum", "min", "max"), chance(30) ? "DISTINCT " : "", argument);
        return call + (chance(15) ? " FILTER (WHERE %s > 1)".formatted(column(scope.own)) : "");
    }

    private From from(List<String> outer, int depth, int tables) {
        if (tables == 1) {
            return table(outer, depth);
        }
        int onRight = tables > 2 && chance(25) ? 2 : 1;
        From left = from(outer, depth, tables - onRight);
        String kind = pick("INNER", "INNER", "INNER", "CROSS", "LEFT", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI");
        boolean lateral = onRight == 1 && depth > 0 && (kind.equals("INNER") || kind.equals("CROSS")) && chance(25);
        From right = lateral
                ? derived("LATERAL ", new Scope(left.aliases, outer).all(), depth)
                : from(outer, depth, onRight);
        List<String> both = new Scope(left.aliases, right.aliases).all();
        String key = column(left.aliases) + " " + (chance(80) ? "=" : pick(COMPARISONS)) + " " + column(right.aliases);
        String more =
                chance(35) ? " AND " + predicate(new Scope(both, kind.equals("INNER") ? outer : List.of()), 0) : "";
        return new From(
                "%s %s JOIN %s%s"
                        .formatted(
                                left.sql,
                                kind,
                                onRight == 1 ? right.sql : "(" + right.sql + ")",
                                kind.equals("CROSS") ? "" : " ON " + key + more),
                kind.equals("SEMI") || kind.equals("ANTI") ? left.aliases : both);
    }

    private From table(List<String> outer, int depth) {
        if (depth > 0 && chance(20)) {
            return derived("", outer, depth);
        }
        String alias = "r" + names++;
        if (chance(4)) {
            String first = outer.isEmpty() ? "1" : column(outer);
            return new From(
                    "(VALUES (%s, 2, 3)%s) %s(a, b, c)".formatted(first, pick("", ", (0, NULL, 1)"), alias),
                    List.of(alias));
        }
        String source =
                !definitions.isEmpty() && chance(60) ? pick(List.copyOf(definitions)) : "t" + random.nextInt(TABLES);
        return new From(source + " " + alias, List.of(alias));
    }

    private From derived(String prefix, List<String> outer, int depth) {
        String alias = "r" + names++;
        return new From("%s(%s) %s".formatted(prefix, query(outer, depth - 1), alias), List.of(alias));
    }

    private String conjunction(Scope scope, int depth) {
        List<String> terms = new ArrayList<>(List.of(predicate(scope, depth)));
        if (!scope.outer.isEmpty() && chance(60)) {
            terms.add(column(scope.own) + " = " + column(scope.outer));
        }
        if (chance(25)) {
            terms.add(predicate(scope, depth));
        }
        Collections.shuffle(terms, random);
        return String.join(" AND ", terms);
    }

    private String predicate(Scope scope, int depth) {
        if (depth > 0 && chance(50)) {
            return switch (random.nextInt(4)) {
                case 0 -> "%sEXISTS (%s)".formatted(pick("", "NOT "), query(scope.all(), depth - 1));
                case 1 -> "%s %sIN (%s)".formatted(value(scope, 0), pick("", "NOT "), oneColumn(scope, depth));
                case 2 ->
                    "%s %s %s (%s)"
                            .formatted(
                                    value(scope, 0),
                                    pick("<", ">=", "<>", "="),
                                    pick("ANY", "ALL"),
                                    oneColumn(scope, depth));
                default -> "(%s %s %s)".formatted(value(scope, 0), pick(COMPARISONS), scalar(scope, depth));
            };
        }
        return switch (random.nextInt(12)) {
            case 0, 1 -> "(%s OR %s)".formatted(predicate(scope, depth), predicate(scope, 0));
            case 2 -> "NOT (%s AND %s)".formatted(predicate(scope, 0), predicate(scope, depth));
            case 3 ->
                "((%1$s AND %2$s) OR (%3$s AND %1$s))"
                        .formatted(predicate(scope, 0), predicate(scope, 0), predicate(scope, 0));
            case 4 -> "%s IS %sNULL".formatted(column(scope.all()), pick("", "NOT ", "NOT "));
            case 5 ->
                "%s %sIN (1, %s)".formatted(column(scope.all()), pick("", "NOT "), pick("2", "0, 3", "NULL", "2.5"));
            case 6 -> "(%1$s <> 0 AND 6 // %1$s > 1)".formatted(column(scope.all()));
            case 7, 8 -> "(%s %s %s)".formatted(column(scope.all()), pick(COMPARISONS), pick("1", "2", "1.5"));
            default -> "(%s %s %s)".formatted(value(scope, 0), pick(COMPARISONS), value(scope, 0));
        };
    }

    private String value(Scope scope, int depth) {
        if (depth > 0 && chance(35)) {
            return chance(60) ? scalar(scope, depth) : "CAST(%s AS INTEGER)".formatted(predicate(scope, depth));
        }
        String column = column(chance(85) ? scope.own : scope.all());
        return switch (random.nextInt(14)) {
            case 0 -> String.valueOf(random.nextInt(3));
            case 1 -> "coalesce(%s, 1)".formatted(column);
            case 2 -> "(%s + 1)".formatted(column);
            case 3 -> "CASE WHEN %s > 1 THEN %s END".formatted(column, column(scope.all()));
            default -> column;
        };
    }

    private String scalar(Scope scope, int depth) {
        From from = from(scope.all(), depth - 1, pick(1, 1, 2));
        Scope inner = new Scope(from.aliases, scope.all());
        String rest = " FROM " + from.sql + " WHERE " + conjunction(inner, depth - 1);
        return chance(70)
                ? "(SELECT %s%s%s)".formatted(measure(inner), pick("", "", " + 1"), rest)
                : "(SELECT %s%s ORDER BY 1 %s LIMIT 1)".formatted(column(from.aliases), rest, pick("ASC", "DESC"));
    }

    private String oneColumn(Scope scope, int depth) {
        From from = derived("", scope.all(), depth);
        return "SELECT " + column(from.aliases) + " FROM " + from.sql;
    }

    private String column(List<String> aliases) {
        return pick(aliases) + "." + pick("a", "b", "c");
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
