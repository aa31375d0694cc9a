package dev.gluejdbc.bench;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * The figures of some queries on the driver and on a peer. A figure that is missing, or rests on a missing one, is NaN and
 * shows as a dash.
 */
record Report(String peer, List<String> names, Map<String, Measurement> ours, Map<String, Measurement> peers) {
    private static final String LINE = "| %-23s | %10s | %10s | %12s | %11s | %10s |%n";

    Report print() {
        System.out.print(table());
        failures().forEach(System.out::println);
        return this;
    }

    String table() {
        StringBuilder table = new StringBuilder();
        table.append(LINE.formatted("Seconds", "Our first", "Our best", peer + " first", peer + " best", "Best ratio"));
        table.append(LINE.formatted("---", "---:", "---:", "---:", "---:", "---:"));
        for (String name : names) {
            table.append(line(name, List.of(name), DoubleStream::sum));
        }
        return table.append(line("Total", names, DoubleStream::sum))
                .append(line("Geometric mean", names, Report::geometricMean))
                .toString();
    }

    private String line(String label, List<String> some, ToDoubleFunction<DoubleStream> combine) {
        double ourBest = combine.applyAsDouble(of(ours, some).mapToDouble(Measurement::best));
        double peerBest = combine.applyAsDouble(of(peers, some).mapToDouble(Measurement::best));
        return LINE.formatted(
                label,
                figure(combine.applyAsDouble(of(ours, some).mapToDouble(Measurement::first)), 3),
                figure(ourBest, 3),
                figure(combine.applyAsDouble(of(peers, some).mapToDouble(Measurement::first)), 3),
                figure(peerBest, 3),
                figure(ourBest / peerBest, 2));
    }

    /** The geometric mean of our best times over the peer's. */
    Score score() {
        return scored(meanOfBest(ours, names) / meanOfBest(peers, names));
    }

    /** The sum of our best times over the peer's. */
    Score scoreOfTotals() {
        return scored(of(ours, names).mapToDouble(Measurement::best).sum()
                / of(peers, names).mapToDouble(Measurement::best).sum());
    }

    private Score scored(double ratio) {
        String worst = Collections.max(names, Comparator.comparingDouble(this::ratio));
        return new Score(ratio, names.size() > 1 ? worst : "", ratio(worst));
    }

    private double ratio(String name) {
        return ours.getOrDefault(name, Measurement.NONE).best()
                / peers.getOrDefault(name, Measurement.NONE).best();
    }

    /** Our first pass, with our best as its peer. */
    Report firstPass() {
        Map<String, Measurement> first = new HashMap<>();
        ours.forEach((name, passes) -> first.put(name, Measurement.NONE.withPass(passes.first())));
        return new Report("Warm", names, first, ours);
    }

    /** How much each engine gains from the first trial to the second. */
    String speedUp(Trial slow, Trial fast) {
        return "From %s to %s: we gain %s, %s %s%n"
                .formatted(slow.name(), fast.name(), gain(ours, slow, fast), peer, gain(peers, slow, fast));
    }

    private static String gain(Map<String, Measurement> engine, Trial slow, Trial fast) {
        double before = engine.getOrDefault(slow.name(), Measurement.NONE).best();
        double after = engine.getOrDefault(fast.name(), Measurement.NONE).best();
        return "%sx (%s s to %s s)".formatted(figure(before / after, 2), figure(before, 3), figure(after, 3));
    }

    boolean isRight() {
        return failures().isEmpty();
    }

    List<String> failures() {
        return Stream.concat(failures("glue-jdbc", ours), failures(peer, peers)).toList();
    }

    private static Stream<String> failures(String engine, Map<String, Measurement> measurements) {
        return new TreeMap<>(measurements)
                .entrySet().stream()
                        .filter(trial -> trial.getValue().failure() != null)
                        .map(trial -> "FAILED %s on %s: %s"
                                .formatted(
                                        trial.getKey(), engine, trial.getValue().failure()));
    }

    static double meanOfBest(Map<String, Measurement> engine, List<String> names) {
        return geometricMean(of(engine, names).mapToDouble(Measurement::best));
    }

    private static Stream<Measurement> of(Map<String, Measurement> engine, List<String> names) {
        return names.stream().map(name -> engine.getOrDefault(name, Measurement.NONE));
    }

    private static double geometricMean(DoubleStream values) {
        return Math.exp(values.map(Math::log).average().orElse(Double.NaN));
    }

    static String figure(double value, int digits) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%." + digits + "f", value);
    }
}
