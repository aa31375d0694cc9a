package dev.gluejdbc.it.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A short run from fixed seeds. {@code it-tests/differ --remote} makes long ones. */
@Tag("trino")
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class RemoteDifferentialIT {
    private static final int QUERIES = 60;
    private static final int MOST_REPORTS = 5;

    private static final List<String> SUBJECTS =
            List.of("//", "avg", "lag", "list_extract", "overlay", "substring", "DOUBLE to INTEGER", "VARCHAR to DATE");

    private final List<String> reports = new ArrayList<>();

    @Test
    void randomQueriesGiveTheSameAnswersOnTrino() throws Exception {
        try (Tester tester = new Tester(new RemoteAndLocal(), Tester.TRIES_ON_TRINO)) {
            Tally tally = new Tally(tester, Verdict.defects(), MOST_REPORTS, reports::add);
            Departures departures = new Departures();
            for (int seed = 0; seed < QUERIES; seed++) {
                Comparison comparison = tester.query(seed);
                tally.add(seed, comparison);
                departures.add(seed, comparison);
            }
            assertThat(reports).as(tally.toString()).isEmpty();
            assertThat(departures.went()).as(departures.toString()).isGreaterThan(QUERIES * 4 / 5);
        }
    }

    @Test
    void aNestedColumnIsComparedWithAConstantThatHoldsNull() throws Exception {
        Database database = Database.of(new Dice(1));
        try (RemoteAndLocal modes = new RemoteAndLocal()) {
            for (String condition : List.of(
                    "items IS DISTINCT FROM [2, NULL, 1]",
                    "items <> [2, NULL, 1]",
                    "pair IS DISTINCT FROM {'x': 2, 'y': NULL::VARCHAR}")) {
                Probe probe = Probe.query(Fragment.of("SELECT id FROM large WHERE ?", condition));
                Comparison comparison =
                        modes.compare(probe, database.usedBy(probe.sql().toString()));
                assertThat(comparison.verdict()).as(modes.report(comparison)).isEqualTo(Verdict.SAME_ROWS);
            }
        }
    }

    @Test
    void someTranslationsGiveTheSameAnswersOnTrino() throws Exception {
        RemoteAndLocal modes = new RemoteAndLocal();
        try (Tester tester = new Tester(modes, Tester.TRIES_ON_TRINO)) {
            Tally tally = new Tally(tester, Verdict.defects(), MOST_REPORTS, reports::add);
            RemoteCalls calls = new RemoteCalls(modes, Pattern.compile(String.join("|", SUBJECTS)));
            calls.round(0, comparison -> tally.add(0, comparison));
            assertThat(reports).as(tally.toString()).isEmpty();
            assertThat(calls.tried()).containsExactlyInAnyOrderElementsOf(SUBJECTS);
        }
    }
}
