package dev.gluejdbc.glue.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RequestWindowTest {
    @Test
    void isWidestWithoutALimit() {
        assertThat(sizesAfter(OptionalLong.empty(), 0, 1, 1000)).containsOnly(RequestWindow.WIDEST);
    }

    @Test
    void narrowsAsTheLimitComesNear() {
        assertThat(sizesAfter(OptionalLong.of(200), 30, 30, 30, 30, 30, 30)).containsExactly(4, 5, 4, 3, 2, 1);
    }

    @Test
    void doublesWhileSplitsHaveNoRows() {
        assertThat(sizesAfter(OptionalLong.of(200), 199, 0, 0, 0, 0, 0)).containsExactly(1, 8, 16, 32, 64, 64);
    }

    @Test
    void opensAgainPastTheLimit() {
        assertThat(sizesAfter(OptionalLong.of(10), 10, 10, 10, 10)).containsExactly(1, 1, 2, 3);
    }

    private static List<Integer> sizesAfter(OptionalLong limit, long... rowsOfSplits) {
        RequestWindow window = new RequestWindow(limit);
        return LongStream.of(rowsOfSplits)
                .mapToObj(rows -> {
                    window.noteSplit(rows);
                    return window.size();
                })
                .toList();
    }
}
