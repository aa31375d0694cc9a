package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The largest statements, and short ones with huge values, in a JVM that ends at its first OutOfMemoryError. */
class HugeInputIT {
    /** Prints the first value of each statement, or its SQLState. */
    static final class Statements {
        private Statements() {}

        public static void main(String[] statements) throws SQLException {
            int tokens = (int) (Runtime.getRuntime().maxMemory() / 384);
            int characters = (int) (Runtime.getRuntime().maxMemory() / 32);
            try (Connection connection = DriverManager.getConnection("jdbc:glue:memory")) {
                print(connection, "SELECT 2 IN (1" + ",2".repeat(tokens / 2 - 4) + ")");
                print(connection, "SELECT 2 IN (1" + ",2".repeat(tokens / 2) + ")");
                print(
                        connection,
                        "SELECT sum(col9) FROM (VALUES "
                                + "(1, 'a', -2.5, DATE '2024-02-29', NULL, true, 0, 0, 0, 3), ".repeat(100_000) + ")");
                print(connection, "SELECT left('" + "a".repeat(characters - 30) + "', 1) AS a");
                print(connection, "SELECT left('" + "a".repeat(characters) + "', 1) AS a");
                for (String sql : statements) {
                    print(connection, sql);
                }
            }
            System.out.println(statesOfSeveralAtOnce("SELECT 2 IN (1" + ",2".repeat(tokens / 2 - 4) + ")"));
        }

        /** The refusals other than for memory, of statements of which each needs most of the heap. */
        private static List<String> statesOfSeveralAtOnce(String sql) {
            List<CompletableFuture<String>> runs = IntStream.range(0, 6)
                    .mapToObj(index -> CompletableFuture.supplyAsync(
                            () -> {
                                try (Connection connection = DriverManager.getConnection("jdbc:glue:memory")) {
                                    connection.createStatement().execute(sql);
                                    return "";
                                } catch (SQLException refusal) {
                                    return refusal.getSQLState();
                                }
                            },
                            task -> new Thread(task).start()))
                    .toList();
            return runs.stream()
                    .map(CompletableFuture::join)
                    .filter(state -> !state.matches("|53200"))
                    .toList();
        }

        private static void print(Connection connection, String sql) {
            try (ResultSet result = connection.createStatement().executeQuery(sql)) {
                System.out.println(result.next() ? result.getString(1) : "no row");
            } catch (SQLException refusal) {
                System.out.println(refusal.getSQLState());
            }
        }
    }

    private static final List<String> HUGE_VALUES = List.of(
            "WITH RECURSIVE r(s) AS (SELECT 'a' UNION ALL SELECT s || s FROM r) SELECT max(length(s)) FROM r",
            "WITH RECURSIVE r(l) AS (SELECT [1] UNION ALL SELECT list_concat(l, l) FROM r) SELECT max(len(l)) FROM r",
            "WITH RECURSIVE r(j) AS (SELECT '1'::JSON UNION ALL SELECT json_array(j, j) FROM r) SELECT count(j) FROM r",
            "SELECT length(list_reduce(range(60), lambda a, b: a || a, 'x'))",
            "SELECT len(list_transform(range(100000), lambda x: range(100000)))",
            "WITH RECURSIVE r(s) AS (SELECT 'a' UNION ALL SELECT bin(s) FROM r) SELECT count(s) FROM r",
            "SELECT length_grapheme(repeat('a', 10000000))",
            "SELECT range(2000000)::JSON IS NULL",
            "SELECT length(content) FROM read_text('large.txt')",
            "SELECT length(regexp_replace(repeat('a', 100000), 'a', repeat('b', 100000), 'g'))",
            "SELECT regexp_extract(repeat('a', 600000), repeat('(', 30) || '.*' || repeat(')', 30), [%s])"
                    .formatted(IntStream.range(0, 30)
                            .mapToObj(group -> "'g" + group + "'")
                            .collect(Collectors.joining(", "))),
            "SELECT length(unhex(repeat('ff', 12000000))::VARCHAR)",
            "SELECT length(printf(repeat('%1$1000000d', 1000), 1))",
            "SELECT length(format(repeat('{0:1000000}', 1000), 1))",
            "SELECT length(concat_ws(repeat('a', 100000), range(100000)))",
            "SELECT length(json_pretty(repeat('[', 499) || repeat('1,', 100000) || '1' || repeat(']', 499)))",
            "SELECT len(TRY_CAST('[' || repeat('1,', 3000000) || '1]' AS INT[]))");

    @Test
    void nothingFillsTheHeap(@TempDir Path folder) throws Exception {
        try (RandomAccessFile large =
                new RandomAccessFile(folder.resolve("large.txt").toFile(), "rw")) {
            large.setLength(200_000_000);
        }
        Program.Exit exit = Program.besideDriver(Statements.class)
                .withHeap("256m")
                .withVariable("JAVA_TOOL_OPTIONS", "-XX:+ExitOnOutOfMemoryError")
                .run(folder, HUGE_VALUES.toArray(String[]::new));
        List<String> expected = new ArrayList<>(List.of("true", "54000", "300000", "a", "54000"));
        expected.addAll(Collections.nCopies(HUGE_VALUES.size(), "53200"));
        expected.add("[]");
        assertThat(exit.out().lines()).as(exit.err()).containsExactlyElementsOf(expected);
    }
}
