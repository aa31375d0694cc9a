package dev.gluejdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Single steps that would run for far longer than the tests' timeout. The stacks of the driver's threads show when one
 * has begun, and that it has really ended.
 */
class LongWorkTest extends ConnectedTest {
    private static final String SLOW_BATCH =
            "SELECT sum(levenshtein(repeat('a', 30000), repeat('b', 30000 + range %% 2))) FROM range(%d)";

    static Stream<Arguments> steps() {
        return Stream.of(
                Arguments.of("levenshtein", SLOW_BATCH.formatted(2048)),
                Arguments.of(
                        "jaro",
                        "SELECT sum(jaro_similarity(repeat('a', 30000), repeat('b', 30000 + range % 2))) FROM range(2048)"),
                Arguments.of("Automaton", "SELECT regexp_matches(repeat('ab', 5000000), '((a|b){100}){100}[cd]')"),
                Arguments.of(
                        "Backtracker",
                        "SELECT len(regexp_extract_all(repeat('a', 10000 + range), 'a*b|a')) FROM range(2048)"),
                Arguments.of("re2j", "SELECT len(regexp_extract_all(repeat('a', 1000000), 'a*b|a'))"),
                Arguments.of(
                        "re2j",
                        "SELECT TRY(regexp_replace(repeat('a', 1000000 + range), 'a*b|a', '', 'g')) FROM range(1)"),
                Arguments.of(
                        "LikePattern.matches", "SELECT repeat('a', 3000000) LIKE '%' || repeat('a_', 100000) || 'b%'"),
                Arguments.of("GlobPattern", "SELECT repeat('a', 3000000) GLOB '*' || repeat('a', 1000000) || 'b'"),
                Arguments.of("Slice.indexOf", "SELECT contains(repeat('a', 4000000), repeat('a', 1000000) || 'ba')"),
                Arguments.of(
                        "Reduction",
                        "SELECT list_reduce(range(1000000), lambda a, x: list_reduce(range(100000), lambda b, y: b + y + a % 2))"),
                Arguments.of(
                        "ElementWalk",
                        "SELECT list_transform(range(1000000), lambda x: levenshtein(repeat('a', 3000), repeat('b', 3000 + x % 2)))"),
                Arguments.of(
                        "GlobPattern",
                        "CREATE TABLE t AS VALUES (repeat('a', 3000000) GLOB '*' || repeat('a', 1000000) || 'b')"));
    }

    @ParameterizedTest
    @MethodSource("steps")
    void aCancelEndsTheStepAndFreesItsThread(String frame, String sql) throws Exception {
        CompletableFuture<Void> failed = startToFail(statement, sql);
        while (threadsIn(frame) == 0 && !failed.isDone()) {
            Thread.sleep(5);
        }
        statement.cancel();
        failed.get();
        awaitNoThreadIn(frame);
    }

    @Test
    void aShortQueryPassesStepsThatHoldEveryCore() throws Exception {
        int cores = Runtime.getRuntime().availableProcessors();
        CompletableFuture<Void> failed;
        try (Connection other = DriverManager.getConnection("jdbc:glue:memory")) {
            failed = startToFail(other.createStatement(), SLOW_BATCH.formatted(1_000_000_000));
            while (threadsIn("levenshtein") < cores && !failed.isDone()) {
                Thread.sleep(5);
            }
            assertThat(row("SELECT sum(range) FROM range(5)").getLong(1)).isEqualTo(10);
        }
        failed.get();
        awaitNoThreadIn("levenshtein");
    }

    @Test
    void refusesARegularExpressionThatWouldFillTheHeap() throws SQLException {
        for (String pattern : new String[] {
            "((a{1000}){1000}){1000}",
            "(?:(?:[)]{2,999}){999}\\)){9}",
            "(a{1000})(?i){1000}",
            "(a{1000})\\Q\\E{1000}",
            "(".repeat(1001) + ")".repeat(1001)
        }) {
            assertState("54000", () -> row("SELECT regexp_matches('a', '" + pattern + "')"));
        }
        assertThat(row("SELECT regexp_matches('a', '(\\x{1000}|[[:alpha:]{1000}]|\\Q{1000}\\E){1,1000}')")
                        .getBoolean(1))
                .isTrue();
    }

    private static CompletableFuture<Void> startToFail(Statement statement, String sql) {
        return CompletableFuture.runAsync(() -> assertState("57014", () -> statement.execute(sql)));
    }

    private static void awaitNoThreadIn(String frame) throws InterruptedException {
        while (threadsIn(frame) > 0) {
            Thread.sleep(5);
        }
    }

    private static long threadsIn(String frame) {
        return Thread.getAllStackTraces().values().stream()
                .filter(stack -> Arrays.toString(stack).contains(frame))
                .count();
    }
}
