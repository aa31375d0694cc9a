package dev.gluejdbc.execution.window;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.execution.kept.KeptRows;
import dev.gluejdbc.execution.kept.Workspace;
import dev.gluejdbc.execution.pipeline.Sink;
import dev.gluejdbc.execution.rows.Chunk;
import dev.gluejdbc.execution.rows.ColumnPicker;
import dev.gluejdbc.execution.rows.Layouts;
import dev.gluejdbc.execution.rows.RowStore;
import dev.gluejdbc.execution.rows.StoredColumn;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.spill.RowDecoder;
import dev.gluejdbc.spill.RowEncoder;
import dev.gluejdbc.spill.SpillFile;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Takes the sorted rows of one partition, as one split, and writes them as {@link PagedColumn}s. */
final class PageWriter implements Sink {
    private static final long MAX_ROWS = Integer.MAX_VALUE - 2L * SortedRows.SPLIT_ROWS;
    private static final int BYTES_PER_BLOCK = 40;
    private static final long MAX_PAGE_BYTES = 512 << 10;
    private static final int[] ALL_ROWS = IntStream.range(0, Batch.MAX_ROWS).toArray();

    private final List<Column> layout;
    private final ColumnPicker picker;
    private final SpillFile file;
    private final Reservation memory;
    private final RowEncoder encoder = new RowEncoder();
    private final boolean[] hasNulls;

    /** By page, and then by column. */
    private final List<SpillFile.Block> blocks = new ArrayList<>();

    private final int size;
    private final int pageRows;
    private Chunk page;

    PageWriter(KeptRows partition, Workspace space) {
        if (partition.size() > MAX_ROWS) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED,
                    "A window's partition cannot hold more than two billion rows. Add keys to PARTITION BY.");
        }
        layout = partition.layout();
        size = (int) partition.size();
        pageRows = (int)
                Long.highestOneBit(Math.max(1, Math.min(Batch.MAX_ROWS, MAX_PAGE_BYTES / partition.bytesPerRow())));
        picker = new ColumnPicker(layout, layout);
        file = space.file();
        memory = space.reservation();
        hasNulls = new boolean[layout.size()];
        page = new Chunk(Layouts.types(layout));
    }

    @Override
    public Intake open() {
        return batch -> {
            FlatVector[] columns = picker.pick(batch);
            for (int from = 0; from < batch.size(); ) {
                int count = Math.min(pageRows - page.size(), batch.size() - from);
                page.append(columns, from, count);
                from += count;
                if (page.size() == pageRows) {
                    writePage();
                }
            }
        };
    }

    private void writePage() {
        memory.grow((long) layout.size() * BYTES_PER_BLOCK);
        for (int column = 0; column < layout.size(); column++) {
            hasNulls[column] |= page.column(column).nulls() != null;
            int length = encoder.encode(new FlatVector[] {page.column(column)}, ALL_ROWS, page.size());
            blocks.add(file.append(encoder.bytes(), length));
        }
        page = new Chunk(Layouts.types(layout));
    }

    /** To be called once, when the input has ended. */
    Sequence finish(PageCache cache) {
        writePage();
        Map<Column, StoredColumn> columns = new HashMap<>();
        for (int position = 0; position < layout.size(); position++) {
            int column = position;
            IntFunction<FlatVector> pages =
                    cache.caching(size / pageRows + 1, number -> read(number, column), FlatVector::retainedBytes);
            columns.put(
                    layout.get(column),
                    new PagedColumn(
                            layout.get(column).type(),
                            hasNulls[column],
                            Integer.numberOfTrailingZeros(pageRows),
                            pages));
        }
        return new Sequence(columns, size, pageRows, null);
    }

    private FlatVector read(int number, int column) {
        FlatVector[] vector = {FlatVector.of(layout.get(column).type())};
        RowDecoder decoder = new RowDecoder();
        decoder.open(file, blocks.get(number * layout.size() + column));
        decoder.append(vector, RowStore.offsetOf(number * pageRows));
        return vector[0];
    }
}
