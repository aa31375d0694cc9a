package dev.gluejdbc.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.execution.kept.Workspace;
import dev.gluejdbc.plan.Sort;
import dev.gluejdbc.plan.SortKey;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.plan.TopN;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.ValueOrder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Sorts against the JDK's stable sort of the same rows. */
class SortTest {
    private static final double[] DOUBLES = {
        Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0.0, -0.0, -1.5, 1e300
    };

    @AutoClose
    private final Engine engine = new Engine();

    @ParameterizedTest
    @EnumSource(names = {"BIGINT", "DOUBLE", "HUGEINT", "INTERVAL", "VARCHAR"})
    void sortsStablyAcrossWorkers(SimpleType type) {
        List<List<Object>> rows = rows(type, 100_000);
        TableScan scan = engine.table(List.of(type, type, SimpleType.BIGINT), rows, 1500);

        assertThat(engine.run(new Sort(scan, keys(scan)))).isEqualTo(sorted(rows));
    }

    @ParameterizedTest
    @EnumSource(names = {"BIGINT", "DOUBLE", "HUGEINT", "INTERVAL", "VARCHAR"})
    void sortsStablyOnDisk(SimpleType type) {
        engine.set(Workspace.OPERATOR_LIMIT, "20KB");
        List<List<Object>> rows = rows(type, 30_000);
        List<Type> types = List.of(type, type, SimpleType.BIGINT);
        TableScan all = engine.table(types, rows, 700);
        TableScan top = engine.table(types, rows, 700);

        assertThat(engine.run(new Sort(all, keys(all)))).isEqualTo(sorted(rows));
        assertThat(engine.run(new TopN(top, keys(top), 500, 3000)))
                .isEqualTo(sorted(rows).subList(3000, 3500));
    }

    @ParameterizedTest
    @EnumSource(names = {"BIGINT", "VARCHAR"})
    void topRowsAreTheSamePageAsAFullSortGives(SimpleType type) {
        for (int offset : new int[] {0, 3000, 29_990, 40_000}) {
            List<List<Object>> rows = rows(type, 30_000);
            TableScan scan = engine.table(List.of(type, type, SimpleType.BIGINT), rows, 500);

            assertThat(engine.run(new TopN(scan, keys(scan), 50, offset)))
                    .isEqualTo(sorted(rows).stream().skip(offset).limit(50).toList());
        }
    }

    private static List<SortKey> keys(TableScan scan) {
        return List.of(
                new SortKey(scan.output().get(0), true, false),
                new SortKey(scan.output().get(1), false, true));
    }

    private static List<List<Object>> sorted(List<List<Object>> rows) {
        Comparator<Object> ascending = ValueOrder::compare;
        return rows.stream()
                .sorted(Comparator.comparing(
                                (List<Object> row) -> row.get(0), Comparator.nullsLast(ascending.reversed()))
                        .thenComparing(row -> row.get(1), Comparator.nullsFirst(ascending)))
                .toList();
    }

    private static List<List<Object>> rows(SimpleType type, int count) {
        Random random = new Random(count);
        return LongStream.range(0, count)
                .mapToObj(row -> Arrays.<Object>asList(value(type, random), value(type, random), row))
                .toList();
    }

    private static Object value(SimpleType type, Random random) {
        long spread = (random.nextInt(21) - 10L) << random.nextInt(60);
        return random.nextInt(50) == 0
                ? null
                : switch (type) {
                    case DOUBLE -> (Object) DOUBLES[random.nextInt(DOUBLES.length)];
                    case HUGEINT -> new Int128(random.nextInt(3) - 1, spread);
                    case INTERVAL -> new Interval(random.nextInt(3) - 1, 15 * random.nextInt(5), spread >> 20);
                    case VARCHAR ->
                        Bytes.of("a".repeat(random.nextInt(17))
                                + "\0é".repeat(random.nextInt(3))
                                + "\0".repeat(random.nextInt(2)));
                    default -> (Object) spread;
                };
    }
}
