package dev.gluejdbc.it.soak;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Random;

/** SQL with the rows that it must give. They follow by arithmetic from how {@link Site} fills its tables. */
record Query(String name, String sql, long rows, RowCheck check) {
    @FunctionalInterface
    interface RowCheck {
        boolean holds(ResultSet row, long index) throws SQLException;
    }

    private static final int ROUNDS = 200;

    /** One that a user expects at once, whatever else is running. */
    static Query quick(Random random) {
        long count = 1 + random.nextInt(10_000);
        return numbers("quick", "SELECT count(*), sum(range) FROM range(%d)".formatted(count), count, sumBelow(count));
    }

    static Query any(Site site, Random random) {
        long size = site.rows();
        String table = table(random);
        long id = random.nextLong(size);
        return switch (random.nextInt(8)) {
            case 0 ->
                numbers("lookup", "SELECT id, place FROM %s WHERE id = %d".formatted(table, id), id, site.placeOf(id));
            case 1 ->
                numbers(
                        "aggregate",
                        "SELECT count(*), sum(n), sum(total) FROM (SELECT count(*) AS n, sum(id) AS total FROM %s GROUP BY digest)"
                                .formatted(table),
                        size,
                        size,
                        sumBelow(size));
            case 2 ->
                numbers(
                        "join",
                        """
                    SELECT count(*), sum(a.id), sum(length(a.digest || b.digest)), max(abs(a.id * %d %% %d - b.id))
                    FROM %s a JOIN facts b ON a.place = b.id""".formatted(Site.STRIDE, size, table),
                        size,
                        sumBelow(size),
                        2L * Site.DIGEST_LENGTH * size,
                        0);
            case 3 ->
                numbers(
                        "window",
                        "SELECT count(*) FROM (SELECT place, row_number() OVER (ORDER BY place) AS n FROM %s) WHERE n = place + 1"
                                .formatted(table),
                        size);
            case 4 ->
                numbers(
                        "recursion",
                        "WITH RECURSIVE t(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM t WHERE n + 1 < %d) SELECT sum(n) FROM t"
                                .formatted(ROUNDS),
                        sumBelow(ROUNDS));
            case 5 ->
                numbers(
                        "temporary",
                        "CREATE OR REPLACE TEMP TABLE kept AS FROM %s LIMIT 5000; CREATE OR REPLACE TEMP TABLE kept AS SELECT sum(id) FROM kept; FROM kept"
                                .formatted(table),
                        sumBelow(5000));
            default -> large(site, random);
        };
    }

    /** One with as many rows as a table. */
    static Query large(Site site, Random random) {
        boolean sorts = random.nextBoolean();
        return new Query(
                sorts ? "sort" : "scan",
                "SELECT id, place, digest FROM " + table(random) + (sorts ? " ORDER BY place" : ""),
                site.rows(),
                (row, index) -> row.getLong(sorts ? 2 : 1) == index
                        && row.getLong(2) == site.placeOf(row.getLong(1))
                        && (index % 100 != 0 || row.getString(3).equals(Site.digestOf(row.getLong(1)))));
    }

    /** One that has to be stopped. */
    static Query endless(Random random) {
        String sql = switch (random.nextInt(5)) {
            case 0 -> "SELECT sum(range % 7) FROM range(9000000000000000000)";
            case 1 ->
                "SELECT sum(levenshtein(repeat('a', 20000), repeat('b', 20000 + range % 2))) FROM range(9000000000000)";
            case 2 ->
                "SELECT count(*) FROM range(9000000000000) WHERE regexp_matches(repeat('ab', 2000) || range, '(a|b){900}c')";
            case 3 -> "WITH RECURSIVE t(n) AS (SELECT 0::BIGINT UNION ALL SELECT n + 1 FROM t) SELECT max(n) FROM t";
            default -> "SELECT max(a.id * b.range % 1001) FROM facts a, range(1000000) b";
        };
        return new Query("endless", sql, 0, (row, index) -> false);
    }

    private static String table(Random random) {
        return random.nextInt(3) == 0 ? "facts_csv" : "facts";
    }

    private static Query numbers(String name, String sql, long... expected) {
        return new Query(name, sql, 1, (row, index) -> {
            for (int column = 1; column <= expected.length; column++) {
                if (row.getLong(column) != expected[column - 1]) {
                    return false;
                }
            }
            return true;
        });
    }

    static long sumBelow(long count) {
        return count * (count - 1) / 2;
    }
}
