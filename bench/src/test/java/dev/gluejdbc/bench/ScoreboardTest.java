package dev.gluejdbc.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;

class ScoreboardTest {
    @TempDir
    Path folder;

    private static Scoreboard.Entry entry(double ratio, double worst) {
        return new Scoreboard.Entry(new Score(ratio, "Q2", worst), "today");
    }

    @Test
    void aLaterRunSeesWhatWasKeptAndNotWhatWasShown() throws IOException {
        Scoreboard board = new Scoreboard(folder);
        board.keep(Target.LOCAL, entry(0.9, 1.5));
        board.show(Target.LOCAL, entry(0.1, 0.1));
        board.show(Target.FLAT, entry(0.1, 0.1));
        assertThat(new Scoreboard(folder).table().lines())
                .contains(
                        "| `local` | TPC-H SF1, local | DuckDB 2.0 | 0.90 | 1.50 (Q2) | 1, no query beyond 2 | yes | today |",
                        "| `flat` | TPC-H SF1, flat | DuckDB 1.5, best threads | - | - | 0.8 | - | not yet |");
    }

    @Test
    void aSlowMeanOrOneSlowQueryOrAFailureMissesTheTarget() {
        assertThat(Target.LOCAL.isMetBy(entry(1.0, 2.0).score())).isTrue();
        assertThat(Target.LOCAL.isMetBy(entry(1.01, 1.5).score())).isFalse();
        assertThat(Target.LOCAL.isMetBy(entry(0.5, 2.01).score())).isFalse();
        assertThat(Target.FLAT.isMetBy(entry(Double.NaN, Double.NaN).score())).isFalse();
    }

    @Test
    void theChartDrawsWinsToTheLeftAndLossesToTheRight() throws IOException, XPathExpressionException {
        Scoreboard board = new Scoreboard(folder);
        board.show(Target.FLAT, entry(0.5, 1));
        board.show(Target.LOCAL, entry(2, 4));
        String svg = new Chart("Title", board).svg();
        assertThat(find(svg, "//*[@stroke='#0072b2']/@d")).matches("M690 \\d+H642");
        assertThat(find(svg, "//*[@stroke='#d55e00']/@d")).matches("M690 \\d+H738");
        assertThat(find(svg, "count(//*[text()='not measured'])"))
                .isEqualTo(String.valueOf(Target.values().length - 2));
    }

    private static String find(String svg, String path) throws XPathExpressionException {
        return XPathFactory.newInstance().newXPath().evaluate(path, new InputSource(new StringReader(svg)));
    }
}
