package dev.gluejdbc.function.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LazyOrderTest {
    @Test
    void everyRankHasTheValueThatSortingGivesIt() {
        Random random = new Random(8);
        List<LongSupplier> distributions = List.of(
                random::nextLong,
                () -> 7,
                () -> random.nextInt(3),
                () -> random.nextLong() >> random.nextInt(Long.SIZE),
                () -> random.nextInt(100) == 0 ? Long.MIN_VALUE : Long.MAX_VALUE - random.nextInt(5000));
        for (LongSupplier distribution : distributions) {
            for (int size : new int[] {1, 2, 64, 65, 1000, 20_000}) {
                long[] values = LongStream.generate(distribution).limit(size).toArray();
                LazyOrder order = new LazyOrder(
                        List.of(Arrays.copyOf(values, size / 3), Arrays.copyOfRange(values, size / 3, size)), size);
                Arrays.sort(values);
                random.ints(20, 0, size)
                        .forEach(rank -> assertThat(order.at(rank)).isEqualTo(values[rank]));
                long[] ranked = new long[size];
                Arrays.setAll(ranked, order::at);
                assertThat(ranked).isEqualTo(values);
            }
        }
    }
}
