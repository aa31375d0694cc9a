package dev.gluejdbc.function.aggregate;

import static dev.gluejdbc.function.Signature.ANY;
import static dev.gluejdbc.function.Signature.LIST;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.UBIGINT;

import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.kernel.AggregateFunction;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.DoubleVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.ListVector;
import dev.gluejdbc.vector.StructVector;
import java.util.List;

/** The aggregates that count how often each value occurs. */
final class Frequencies {
    /** Writes the result of a group, whose entries are listed in the order of their first occurrence. */
    @FunctionalInterface
    private interface Finisher {
        void finish(Tally tally, int[] entries, FlatVector result, int row);
    }

    private Frequencies() {}

    static void declare(Declarations functions) {
        functions
                .aggregate(
                        "mode",
                        "The most frequent value; of several, the one that came first.",
                        "mode(x // 2 ORDER BY x)")
                .add(
                        List.of(ANY),
                        call -> counting(call, call.type(0), Frequencies::mode)
                                .withFrames(FrequencyFrames.mode(call.type(0))))
                .inTrino(TrinoFrequencies.MODE);
        functions
                .aggregate("entropy", "Shannon's entropy of the values, in bits.", "entropy(x // 2)")
                .add(
                        List.of(ANY),
                        call -> counting(call, DOUBLE, Frequencies::entropy)
                                .withFrames(FrequencyFrames.entropy(call.type(0))))
                .inTrino(TrinoFrequencies.ENTROPY);
        functions
                .aggregate(
                        "histogram",
                        "A map from each value to its count, or from each listed bound to the count up to it.",
                        "histogram(x // 2)")
                .add(List.of(ANY), Frequencies::histogram)
                .inTrino(TrinoFrequencies.HISTOGRAM)
                .add(List.of(ANY, LIST), call -> Bins.function(call, false));
        functions
                .aggregate(
                        "histogram_exact", "A map from each listed value to its count.", "histogram_exact(x, [2, 4])")
                .add(List.of(ANY, LIST), call -> Bins.function(call, true));
    }

    private static AggregateFunction counting(CallSite call, Type result, Finisher finisher) {
        TallyAccumulator.Finisher each = (tally, firstGroup, count, results) -> {
            for (int row = 0; row < count; row++) {
                finisher.finish(tally, tally.entries().rowsOf(firstGroup + row), results, row);
            }
        };
        return call.accumulating(
                        result, () -> new TallyAccumulator(List.of(call.type(0)), /* skipsNulls= */ true, each))
                .with(AggregateFunction.Trait.GROWS);
    }

    private static void mode(Tally tally, int[] entries, FlatVector result, int row) {
        if (entries.length == 0) {
            result.setNull(row);
            return;
        }
        int best = entries[0];
        for (int entry : entries) {
            best = tally.countOf(entry) > tally.countOf(best) ? entry : best;
        }
        result.copy(tally.entries().columns()[0], best, row);
    }

    private static void entropy(Tally tally, int[] entries, FlatVector result, int row) {
        double total = 0;
        for (int entry : entries) {
            total += (double) tally.countOf(entry);
        }
        double bits = 0;
        for (int entry : entries) {
            double count = (double) tally.countOf(entry);
            bits += count / total * (Math.log(total / count) / Math.log(2));
        }
        ((DoubleVector) result).values()[row] = bits;
    }

    private static AggregateFunction histogram(CallSite call) {
        Finisher finisher = (tally, entries, result, row) -> {
            if (entries.length == 0) {
                result.setNull(row);
                return;
            }
            FlatVector values = tally.entries().columns()[0];
            RowSorter.sort(entries, (entry, other) -> values.compare(entry, values, other));
            int start = ((ListVector) result).allocate(row, entries.length);
            StructVector pairs = (StructVector) ((ListVector) result).elements();
            for (int index = 0; index < entries.length; index++) {
                pairs.member(0).copy(values, entries[index], start + index);
                pairs.member(1).set(start + index, Int128.of(tally.countOf(entries[index])));
            }
        };
        return counting(call, new MapType(call.type(0), UBIGINT), finisher).with(AggregateFunction.Trait.IGNORES_ORDER);
    }
}
