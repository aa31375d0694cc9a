package dev.gluejdbc.it.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A short run from fixed seeds. {@code it-tests/differ} makes long ones. */
class DifferentialIT {
    private static final int QUERIES = 600;
    private static final int SPILLING_QUERIES = 150;
    private static final int QUERIES_WITHOUT_OPTIMIZATIONS = 150;
    private static final int ROUNDS_OF_CALLS = 2;
    private static final int MOST_REPORTS = 10;

    @Test
    void randomQueriesGiveDuckDbsAnswers(@TempDir Path folder) throws Exception {
        try (Tester tester = new Tester(folder)) {
            Tally tally = expectNoDefect(tester, QUERIES, tester::query);
            assertThat(tally.count(Verdict.SAME_ROWS))
                    .as("queries that return rows, of %s", tally)
                    .isGreaterThan(QUERIES / 2);
        }
    }

    @Test
    void randomQueriesGiveDuckDbsAnswersWhenEverythingSpills(@TempDir Path folder) throws Exception {
        try (Tester tester = new Tester(folder)) {
            tester.set("operator_memory_limit", "0B");
            Tally tally = expectNoDefect(tester, SPILLING_QUERIES, seed -> tester.query(QUERIES + seed));

            assertThat(tally.count(Verdict.SAME_ROWS))
                    .as("queries that return rows, of %s", tally)
                    .isGreaterThan(SPILLING_QUERIES / 2);
        }
    }

    @Test
    void randomQueriesGiveDuckDbsAnswersWithoutEachOptimization(@TempDir Path folder) throws Exception {
        try (Tester tester = new Tester(folder)) {
            List<String> choices = tester.choicesOf("disabled_optimizers");
            Tally tally = expectNoDefect(tester, QUERIES_WITHOUT_OPTIMIZATIONS, seed -> {
                tester.set("disabled_optimizers", choices.get((int) (seed % choices.size())));
                return tester.query(QUERIES + SPILLING_QUERIES + seed);
            });
            assertThat(tally.count(Verdict.SAME_ROWS))
                    .as("queries that return rows, of %s", tally)
                    .isGreaterThan(QUERIES_WITHOUT_OPTIMIZATIONS / 2);
        }
    }

    @Test
    void everyFunctionGivesDuckDbsAnswers(@TempDir Path folder) throws Exception {
        try (Tester tester = new Tester(folder)) {
            int calls = ROUNDS_OF_CALLS * tester.callsPerRound();
            Tally tally = expectNoDefect(tester, calls, tester::call);
            assertThat(tally.count(Verdict.SAME_ROWS))
                    .as("calls that return rows, of %s", tally)
                    .isGreaterThan(calls / 2);
        }
    }

    private static Tally expectNoDefect(Tester tester, int count, LongFunction<Comparison> trial) {
        List<String> reports = new ArrayList<>();
        Tally tally = new Tally(tester, Verdict.defects(), MOST_REPORTS, reports::add);
        LongStream.range(0, count).forEach(seed -> tally.add(seed, trial.apply(seed)));
        assertThat(reports).as(tally.toString()).isEmpty();
        return tally;
    }
}
