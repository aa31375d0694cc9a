package dev.gluejdbc.bench;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** One layout's figures as a Markdown table. A figure that is missing, or rests on a missing one, shows as a dash. */
record Report(Map<String, Measurement> ours, Map<String, Measurement> peers) {
    private static final String LINE = "| %-23s | %10s | %10s | %12s | %11s | %10s |%n";

    String table(List<Trial> trials) {
        List<String> names = trials.stream().map(Trial::name).toList();
        StringBuilder table = new StringBuilder();
        table.append(LINE.formatted("Seconds", "Our first", "Our best", "DuckDB first", "DuckDB best", "Best ratio"));
        table.append(LINE.formatted("---", "---:", "---:", "---:", "---:", "---:"));
        for (String name : names) {
            table.append(line(name, List.of(name), Report::sum));
        }
        return table.append(line("Total", names, Report::sum))
                .append(line("Geometric mean", names, Report::geometricMean))
                .toString();
    }

    private String line(String label, List<String> names, ToDoubleFunction<DoubleStream> combine) {
        double ourBest = combine.applyAsDouble(of(ours, names).mapToDouble(Measurement::best));
        double peerBest = combine.applyAsDouble(of(peers, names).mapToDouble(Measurement::best));
        return LINE.formatted(
                label,
                figure(combine.applyAsDouble(of(ours, names).mapToDouble(Measurement::first)), 3),
                figure(ourBest, 3),
                figure(combine.applyAsDouble(of(peers, names).mapToDouble(Measurement::first)), 3),
                figure(peerBest, 3),
                figure(ourBest / peerBest, 2));
    }

    /** How much each engine gains from the first trial to the second. */
    String speedUp(Trial slow, Trial fast) {
        return "From %s to %s: we gain %s, DuckDB %s%n"
                .formatted(slow.name(), fast.name(), gain(ours, slow, fast), gain(peers, slow, fast));
    }

    private static String gain(Map<String, Measurement> engine, Trial slow, Trial fast) {
        double before = engine.getOrDefault(slow.name(), Measurement.NONE).best();
        double after = engine.getOrDefault(fast.name(), Measurement.NONE).best();
        return "%sx (%s s to %s s)".formatted(figure(before / after, 2), figure(before, 3), figure(after, 3));
    }

    List<String> failures() {
        return Stream.concat(failures("glue-jdbc", ours), failures("DuckDB", peers))
                .toList();
    }

    private static Stream<String> failures(String engine, Map<String, Measurement> measurements) {
        return new TreeMap<>(measurements)
                .entrySet().stream()
                        .filter(trial -> trial.getValue().failure() != null)
                        .map(trial -> "FAILED %s on %s: %s"
                                .formatted(
                                        trial.getKey(), engine, trial.getValue().failure()));
    }

    private static Stream<Measurement> of(Map<String, Measurement> engine, List<String> names) {
        return names.stream().map(name -> engine.getOrDefault(name, Measurement.NONE));
    }

    private static double sum(DoubleStream values) {
        return values.sum();
    }

    private static double geometricMean(DoubleStream values) {
        return Math.exp(values.map(Math::log).average().orElse(Double.NaN));
    }

    static String figure(double value, int digits) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%." + digits + "f", value);
    }
}
