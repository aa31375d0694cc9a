package dev.gluejdbc.function.aggregate;

import static dev.gluejdbc.function.Signature.ANY;
import static dev.gluejdbc.function.Signature.DECIMAL;
import static dev.gluejdbc.function.Signature.LIST;
import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.DATE;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.FLOAT;
import static dev.gluejdbc.type.SimpleType.HUGEINT;
import static dev.gluejdbc.type.SimpleType.INTEGER;
import static dev.gluejdbc.type.SimpleType.SMALLINT;
import static dev.gluejdbc.type.SimpleType.TIME;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;
import static dev.gluejdbc.type.SimpleType.TIMETZ;
import static dev.gluejdbc.type.SimpleType.TINYINT;

import dev.gluejdbc.function.AggregateDefinition;
import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.loop.ExactRange;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.kernel.AggregateFunction;
import dev.gluejdbc.type.Dates;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.ValueOrder;
import dev.gluejdbc.vector.DoubleVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The aggregates that give up exactness for a bounded state. */
final class Approximations {
    private static final int DEFAULT_SAMPLE = 8192;
    private static final List<Type> NUMBERS = List.of(DECIMAL, SMALLINT, INTEGER, BIGINT, HUGEINT, DOUBLE);
    private static final List<Type> NARROW_NUMBERS = List.of(TINYINT, FLOAT);
    private static final List<Type> TIMES = List.of(DATE, TIME, TIMETZ, TIMESTAMP, TIMESTAMPTZ);

    private Approximations() {}

    static void declare(Declarations functions) {
        functions
                .aggregate(
                        "approx_count_distinct",
                        "The number of distinct values, to about 3%.",
                        "approx_count_distinct(x)")
                .add(
                        List.of(ANY),
                        call -> call.accumulating(
                                        BIGINT, () -> new StateAccumulator<>(1, () -> new HyperLogLog(call.type(0))))
                                .with(AggregateFunction.Trait.IGNORES_ORDER));
        functions
                .aggregate("approx_top_k", "So many of the values that seem most frequent.", "approx_top_k(x // 2, 2)")
                .add(List.of(ANY, BIGINT), Approximations::frequent);

        AggregateDefinition digested = functions.aggregate(
                "approx_quantile",
                "About the value at a fraction of the order, or at each of a list.",
                "approx_quantile(x, 0.5)");
        for (Type type :
                Stream.of(NUMBERS, NARROW_NUMBERS, TIMES).flatMap(List::stream).toList()) {
            digested.add(List.of(type, LIST), Approximations::digested);
            if (!NARROW_NUMBERS.contains(type)) {
                digested.add(List.of(type, FLOAT), Approximations::digested);
            }
        }

        AggregateDefinition sampled = functions.aggregate(
                "reservoir_quantile",
                "The value at a fraction of a random sample, by default of 8,192 values.",
                "reservoir_quantile(x, 0.5, 1024)");
        for (Type type :
                Stream.concat(NUMBERS.stream(), NARROW_NUMBERS.stream()).toList()) {
            sampled.add(List.of(type), Approximations::sampled);
            for (Type fractions : List.of(DOUBLE, LIST)) {
                sampled.add(List.of(type, fractions), Approximations::sampled)
                        .add(List.of(type, fractions, INTEGER), Approximations::sampled);
            }
        }
    }

    private static AggregateFunction frequent(CallSite call) {
        int wanted = Leaders.count(
                call.name(), call.requireConstant(1, "number of values").orElse(null));
        return call.accumulating(
                new ListType(call.type(0)), () -> new StateAccumulator<>(1, () -> new FrequentValues(wanted)));
    }

    private static AggregateFunction digested(CallSite written) {
        CallSite call = Fractions.cast(written, FLOAT);
        Fractions fractions = Fractions.of(call, 0);
        return call.accumulating(
                fractions.resultFor(call.type(0)),
                () -> new StateAccumulator<>(1, () -> new Digested(call.type(0), fractions)));
    }

    private static AggregateFunction sampled(CallSite written) {
        CallSite call = written.size() == 1 ? written : Fractions.cast(written, DOUBLE);
        Fractions fractions = call.size() == 1 ? Fractions.HALF : Fractions.of(call, 0);
        long size = call.size() < 3
                ? DEFAULT_SAMPLE
                : (Long) call.requireConstant(2, "sample size").orElse(0L);
        if (size < 1) {
            throw Failures.invalid("The sample size of " + call.name() + " must be positive.");
        }
        return call.accumulating(
                fractions.resultFor(call.type(0)),
                () -> new StateAccumulator<>(1, () -> new Sampled((int) size, fractions)));
    }

    /** Infinite numbers and NaN are skipped. */
    private static final class Digested implements StateAccumulator.State<Digested> {
        private final Type type;
        private final Fractions fractions;
        private final Digest digest = new Digest();

        Digested(Type type, Fractions fractions) {
            this.type = type;
            this.fractions = fractions;
        }

        @Override
        public void add(FlatVector[] arguments, int row) {
            double value;
            if (arguments[0] instanceof DoubleVector doubles) {
                value = doubles.values()[row];
            } else if (arguments[0] instanceof LongVector longs && type != TIMETZ) {
                value = (double) longs.values()[row];
            } else {
                value = Interpolation.digits(type, Objects.requireNonNull(arguments[0].get(row)))
                        .doubleValue();
            }
            if (Double.isFinite(value)) {
                digest.add(value, 1);
            }
        }

        @Override
        public void merge(Digested other) {
            digest.addAll(other.digest);
        }

        @Override
        public @Nullable Object finish() {
            Digest compressed = digest.compressed();
            return digest.isEmpty() ? null : fractions.box(fraction -> nearestTo(compressed.quantile(fraction)));
        }

        /** The greatest values of a type may have been rounded to a double beyond it. */
        private Object nearestTo(double value) {
            if (type.isFloatingPoint()) {
                return type == FLOAT ? (double) (float) value : value;
            }
            BigInteger digits = new BigDecimal(Math.rint(value)).toBigInteger();
            if (ExactRange.isExact(type)) {
                ExactRange range = ExactRange.of(type);
                return Interpolation.fromDigits(
                        type,
                        digits.min(range.max().toBigInteger()).max(range.min().toBigInteger()));
            }
            BigInteger infinity = BigInteger.valueOf(Dates.INFINITE_TIMESTAMP);
            return Interpolation.fromDigits(type, digits.min(infinity).max(infinity.negate()));
        }

        @Override
        public long bytes() {
            return digest.bytes();
        }
    }

    /** Each value draws a lot, and the lowest lots win. Unlike a reservoir, two such samples merge without bias. */
    private static final class Sampled implements StateAccumulator.State<Sampled> {
        private static final Comparator<@Nullable Object> ASCENDING =
                (value, other) -> ValueOrder.compare(Objects.requireNonNull(value), Objects.requireNonNull(other));

        private final Fractions fractions;
        private final Leaders sample;

        Sampled(int size, Fractions fractions) {
            this.fractions = fractions;
            sample = new Leaders(ASCENDING, size);
        }

        @Override
        public void add(FlatVector[] arguments, int row) {
            Long lot = ThreadLocalRandom.current().nextLong();
            if (sample.admits(lot)) {
                sample.add(lot, arguments[0].get(row));
            }
        }

        @Override
        public void merge(Sampled other) {
            sample.addAll(other.sample);
        }

        @Override
        public @Nullable Object finish() {
            List<@Nullable Object> values = sample.values();
            values.sort(ASCENDING);
            return values.isEmpty()
                    ? null
                    : fractions.box(
                            fraction -> Objects.requireNonNull(values.get((int) ((values.size() - 1) * fraction))));
        }

        @Override
        public long bytes() {
            return sample.bytes();
        }
    }
}
