package dev.gluejdbc.function.aggregate;

import static dev.gluejdbc.function.Signature.DECIMAL;
import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.BOOLEAN;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.HUGEINT;
import static dev.gluejdbc.type.SimpleType.INTEGER;
import static dev.gluejdbc.type.SimpleType.INTERVAL;
import static dev.gluejdbc.type.SimpleType.SMALLINT;
import static dev.gluejdbc.type.SimpleType.TIME;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;
import static dev.gluejdbc.type.SimpleType.TIMETZ;

import dev.gluejdbc.function.CallSite;
import dev.gluejdbc.function.Declarations;
import dev.gluejdbc.function.loop.Failures;
import dev.gluejdbc.kernel.AggregateFunction;
import dev.gluejdbc.type.Dates;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.ZonedTimes;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import dev.gluejdbc.vector.WideVector;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The aggregates that add up or multiply, and the means. */
final class Sums {
    private static final List<Type> EXACT = List.of(SMALLINT, INTEGER, BIGINT, HUGEINT, DECIMAL);
    private static final List<Type> ONE = List.of(DOUBLE);

    private Sums() {}

    static void declare(Declarations functions) {
        functions
                .aggregate("count_if countif", "The number of true values.", "count_if(x > 1)")
                .add(List.of(BOOLEAN), Sums::exactSum)
                .inTrino(TrinoAggregates.SUM);
        functions
                .aggregate("sum", "The sum: a HUGEINT of integers, and 38 digits of decimals.", "sum(x)")
                .addEach(EXACT, Sums::exactSum)
                .add(List.of(BOOLEAN), Sums::exactSum)
                .add(ONE, DOUBLE, () -> new DoubleSumAccumulator(false))
                .inTrino(TrinoAggregates.SUM);
        functions
                .aggregate("avg mean", "The arithmetic mean.", "avg(x)")
                .addEach(EXACT, call -> total(call, DOUBLE, Totals.mean(call.type(0))))
                .add(ONE, DOUBLE, () -> new DoubleSumAccumulator(true))
                .inTrino(TrinoAggregates.MEAN)
                .addEach(List.of(TIME, TIMESTAMP, TIMESTAMPTZ), call -> total(call, call.type(0), Totals::meanTime))
                .inTrino(TrinoAggregates.TIME_MEAN)
                .add(List.of(TIMETZ), TIMETZ, () -> new StateAccumulator<>(1, ZonedTimeMean::new))
                .add(
                        List.of(INTERVAL),
                        call -> call.accumulating(INTERVAL, () -> new StateAccumulator<>(1, IntervalMean::new))
                                .translated(TrinoAggregates.INTERVAL_MEAN));
        functions
                .aggregate("kahan_sum fsum sumkahan", "The sum, with less error from rounding.", "fsum(x)")
                .add(ONE, DOUBLE, DoubleRules.COMPENSATED_SUM.giving((state, at) -> state[at + 1]));
        functions
                .aggregate("favg", "The mean, with less error from rounding.", "favg(x)")
                .add(
                        ONE,
                        DOUBLE,
                        DoubleRules.COMPENSATED_SUM.giving((state, at) -> (state[at + 1] - state[at + 2]) / state[at]));
        functions
                .aggregate("product", "The product.", "product(x)")
                .add(ONE, DOUBLE, DoubleRules.PRODUCT.giving((state, at) -> state[at + 1]))
                .inTrino(TrinoAggregates.PRODUCT);
        functions
                .aggregate("geomean geometric_mean", "The geometric mean.", "geomean(x)")
                .add(ONE, DOUBLE, DoubleRules.LOGARITHMS.giving((state, at) -> Math.exp(state[at + 1] / state[at])))
                .inTrino("geometric_mean");
        functions
                .aggregate(
                        "weighted_avg wavg",
                        "The mean of the first argument, weighted by the second.",
                        "weighted_avg(x, x)")
                .add(
                        List.of(DOUBLE, DOUBLE),
                        DOUBLE,
                        DoubleRules.WEIGHTED_SUM.giving((state, at) -> state[at + 1] / state[at + 2]))
                .inTrino(TrinoStatistics.WEIGHTED_MEAN);
    }

    private static AggregateFunction exactSum(CallSite call) {
        Type result = call.type(0) instanceof DecimalType decimal
                ? new DecimalType(DecimalType.MAX_PRECISION, decimal.scale())
                : HUGEINT;
        return total(call, result, Totals.sum(result));
    }

    private static AggregateFunction total(CallSite call, Type result, Totals.Writer writer) {
        return call.accumulating(result, () -> new ExactSumAccumulator(writer))
                .with(AggregateFunction.Trait.IGNORES_ORDER);
    }

    /** The mean of the times of day in UTC. */
    private static final class ZonedTimeMean implements StateAccumulator.State<ZonedTimeMean> {
        private BigInteger sum = BigInteger.ZERO;
        private long count;

        @Override
        public void add(FlatVector[] arguments, int row) {
            sum = sum.add(Interpolation.digits(TIMETZ, ((LongVector) arguments[0]).values()[row])
                    .mod(BigInteger.valueOf(Dates.MICROSECONDS_PER_DAY)));
            count++;
        }

        @Override
        public void merge(ZonedTimeMean other) {
            sum = sum.add(other.sum);
            count += other.count;
        }

        @Override
        public @Nullable Object finish() {
            return count == 0 ? null : ZonedTimes.of(Totals.roundedMean(sum, count), 0);
        }

        @Override
        public long bytes() {
            return StateAccumulator.OBJECT_BYTES;
        }
    }

    private static final class IntervalMean implements StateAccumulator.State<IntervalMean> {
        private long months;
        private long days;
        private long microseconds;
        private long count;

        @Override
        public void add(FlatVector[] arguments, int row) {
            WideVector intervals = (WideVector) arguments[0];
            include(
                    Interval.months(intervals.high()[row]),
                    Interval.days(intervals.high()[row]),
                    intervals.low()[row],
                    1);
        }

        @Override
        public void merge(IntervalMean other) {
            include(other.months, other.days, other.microseconds, other.count);
        }

        private void include(long moreMonths, long moreDays, long moreMicroseconds, long rows) {
            try {
                months = Math.addExact(months, moreMonths);
                days = Math.addExact(days, moreDays);
                microseconds = Math.addExact(microseconds, moreMicroseconds);
            } catch (ArithmeticException overflow) {
                throw Failures.overflow("avg", INTERVAL);
            }
            count += rows;
        }

        /** What is left of each part moves to the next. As in DuckDB, the microseconds that are left are added whole. */
        @Override
        public @Nullable Object finish() {
            if (count == 0) {
                return null;
            }
            long daysOfMonths = months % count * Interval.DAYS_PER_MONTH;
            long meanDays = days / count + daysOfMonths / count;
            if (meanDays != (int) meanDays) {
                throw Failures.overflow("avg", INTERVAL);
            }
            long timeOfDays = BigInteger.valueOf(days % count + daysOfMonths % count)
                    .multiply(BigInteger.valueOf(Dates.MICROSECONDS_PER_DAY))
                    .divide(BigInteger.valueOf(count))
                    .longValue();
            return new Interval(
                    (int) (months / count), (int) meanDays, microseconds / count + microseconds % count + timeOfDays);
        }

        @Override
        public long bytes() {
            return 0;
        }
    }
}
