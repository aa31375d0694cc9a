package dev.gluejdbc.execution.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.FlatVector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SlicerTest {
    private static final List<Type> TYPES = List.of(SimpleType.BIGINT, SimpleType.VARCHAR);

    private static Batch batchOf(int rows, int textBytes) {
        return new Batch(
                rows,
                FlatVector.of(
                        SimpleType.BIGINT, LongStream.range(0, rows).boxed().toList()),
                DictionaryVector.constant(SimpleType.VARCHAR, new Bytes(new byte[textBytes])));
    }

    /** The first column of each slice. */
    private static List<List<Object>> slicesOf(Batch batch) {
        Slicer slicer = new Slicer(TYPES);
        slicer.accept(batch);
        List<List<Object>> slices = new ArrayList<>();
        for (Batch slice = slicer.next(); slice != null; slice = slicer.next()) {
            slices.add(IntStream.range(0, slice.size())
                    .mapToObj(slice.column(0)::get)
                    .toList());
        }
        return slices;
    }

    @Test
    void anOrdinaryBatchPassesAsItIs() {
        Slicer slicer = new Slicer(TYPES);
        Batch batch = batchOf(Batch.MAX_ROWS, 1000);
        slicer.accept(batch);
        assertThat(slicer.next()).isSameAs(batch);
        assertThat(slicer.next()).isNull();
    }

    @Test
    void aConstantCountsInEachRow() {
        assertThat(slicesOf(batchOf(5, 2 << 20))).containsExactly(List.of(0L, 1L), List.of(2L, 3L), List.of(4L));
    }

    @Test
    void aRowThatIsTooLargeByItselfGoesAlone() {
        assertThat(slicesOf(batchOf(2, 5 << 20))).containsExactly(List.of(0L), List.of(1L));
    }
}
