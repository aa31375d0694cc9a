package dev.gluejdbc.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportTest {
    private static final List<String> NAMES = List.of("Q1", "Q2");
    private static final Map<String, Measurement> PEERS = Map.of("Q1", passes(1.0), "Q2", passes(1.0));

    private static Measurement passes(Double... seconds) {
        return new Measurement(List.of(seconds), null);
    }

    @Test
    void theRatioIsTheGeometricMeanOfTheBestPasses() {
        Report report = new Report("DuckDB", NAMES, Map.of("Q1", passes(4.0, 2.0, 3.0), "Q2", passes(9.0, 8.0)), PEERS);
        assertThat(report.table().replace(" ", "").lines())
                .contains("|Q1|4.000|2.000|1.000|1.000|2.00|", "|Geometricmean|6.000|4.000|1.000|1.000|4.00|");
        assertThat(report.failures()).isEmpty();
    }

    @Test
    void aFailedQueryLeavesNoMean() {
        Report report =
                new Report("DuckDB", NAMES, Map.of("Q1", passes(2.0), "Q2", Measurement.failed("wrong")), PEERS);
        assertThat(report.table().replace(" ", "").lines()).contains("|Geometricmean|-|-|1.000|1.000|-|");
        assertThat(report.failures()).containsExactly("FAILED Q2 on glue-jdbc: wrong");
        assertThat(report.score().failed()).isTrue();
        assertThat(report.firstPass().scoreOfTotals().failed()).isTrue();
    }

    @Test
    void aScoreNamesTheWorstQuery() {
        Report report = new Report("DuckDB", NAMES, Map.of("Q1", passes(12.0, 2.0), "Q2", passes(8.0, 9.0)), PEERS);
        assertThat(report.score()).isEqualTo(new Score(4, "Q2", 8));
        assertThat(report.scoreOfTotals()).isEqualTo(new Score(5, "Q2", 8));
        assertThat(report.firstPass().scoreOfTotals()).isEqualTo(new Score(2, "Q1", 6));
    }

    @Test
    void aFailureInOneJvmIsNotHiddenByAnother() {
        Measurement failed = Measurement.failed("wrong");
        assertThat(passes(1.0).plus(failed)).isEqualTo(failed);
        assertThat(failed.plus(passes(1.0))).isEqualTo(failed);
        assertThat(passes(2.0).plus(passes(1.0))).isEqualTo(passes(2.0, 1.0));
    }
}
