package dev.gluejdbc.bench;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** What the writes of two engines cost, as lines of a Markdown table. */
record WriteFigures(List<Write> ours, List<Write> peers) {
    private static final String LINE = "| %-20s | %10s | %10s | %10s |%n";

    /** One statement and the files that it left. */
    record Write(double seconds, double cpuSeconds, long files, long bytes) {}

    String table() {
        return LINE.formatted("", "Ours", "DuckDB", "Ratio")
                + LINE.formatted("---", "---:", "---:", "---:")
                + new WriteFigures(first(ours), first(peers)).line("Seconds, first", Write::seconds, 2)
                + line("Seconds, best", Write::seconds, 2)
                + line("CPU seconds, best", Write::cpuSeconds, 2)
                + line("Files", Write::files, 0)
                + line("Megabytes", write -> write.bytes() / 1e6, 1);
    }

    Score score() {
        double ratio = least(ours, Write::seconds) / least(peers, Write::seconds);
        return new Score(ratio, "", ratio);
    }

    private static double least(List<Write> writes, ToDoubleFunction<Write> figure) {
        return writes.stream().mapToDouble(figure).min().orElse(Double.NaN);
    }

    private static List<Write> first(List<Write> writes) {
        return writes.stream().limit(1).toList();
    }

    private String line(String label, ToDoubleFunction<Write> figure, int digits) {
        double our = least(ours, figure);
        double their = least(peers, figure);
        return LINE.formatted(
                label, Report.figure(our, digits), Report.figure(their, digits), Report.figure(our / their, 2));
    }
}
