package dev.gluejdbc.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.FlatVector;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class PaceTest {
    private final BytesVector strings = new BytesVector();
    private final Evaluator writer = new Evaluator() {
        @Override
        public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
            return strings;
        }

        @Override
        List<FlatVector> unboundedBuffers() {
            return List.of(strings);
        }
    };
    private final Pace pace = new Pace(List.of(writer), Batch.MAX_ROWS);

    /** The rows of each slice, given the length of its strings. */
    private int[] slices(int... lengths) {
        return IntStream.of(lengths)
                .map(length -> {
                    int count = pace.rows();
                    strings.reset(count);
                    IntStream.range(0, count).forEach(row -> strings.allocate(row, length));
                    pace.computed(count);
                    return count;
                })
                .toArray();
    }

    @Test
    void workThatMakesNoStringsStartsWithWholeBatches() {
        assertThat(new Pace(List.of(), Batch.MAX_ROWS).rows()).isEqualTo(Batch.MAX_ROWS);
    }

    @Test
    void shortStringsSoonGetWholeBatches() {
        assertThat(slices(50, 50, 50, 50, 50)).containsExactly(4, 32, 256, 2048, 2048);
    }

    @Test
    void longStringsKeepSlicesSmallOnlyWhileTheyLast() {
        assertThat(slices(1 << 20, 1 << 20, 9, 9, 9, 9, 9)).containsExactly(4, 2, 2, 16, 128, 1024, 2048);
    }
}
