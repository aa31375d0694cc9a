package dev.gluejdbc.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReportTest {
    private static final List<Trial> TRIALS = Stream.of("Q1", "Q2")
            .map(name -> new Trial(name, List.of(), "", new Answer(List.of())))
            .toList();
    private static final Map<String, Measurement> PEERS = Map.of("Q1", passes(1.0), "Q2", passes(1.0));

    private static Measurement passes(Double... seconds) {
        return new Measurement(List.of(seconds), null);
    }

    @Test
    void theRatioIsTheGeometricMeanOfTheBestPasses() {
        Report report = new Report(Map.of("Q1", passes(4.0, 2.0, 3.0), "Q2", passes(9.0, 8.0)), PEERS);
        assertThat(report.table(TRIALS).replace(" ", "").lines())
                .contains("|Q1|4.000|2.000|1.000|1.000|2.00|", "|Geometricmean|6.000|4.000|1.000|1.000|4.00|");
        assertThat(report.failures()).isEmpty();
    }

    @Test
    void aFailedQueryLeavesNoMean() {
        Report report = new Report(Map.of("Q1", passes(2.0), "Q2", Measurement.failed("wrong")), PEERS);
        assertThat(report.table(TRIALS).replace(" ", "").lines()).contains("|Geometricmean|-|-|1.000|1.000|-|");
        assertThat(report.failures()).containsExactly("FAILED Q2 on glue-jdbc: wrong");
    }
}
