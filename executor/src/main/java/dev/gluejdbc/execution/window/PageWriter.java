package dev.gluejdbc.execution.window;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.execution.kept.Workspace;
import dev.gluejdbc.execution.pipeline.Sink;
import dev.gluejdbc.execution.rows.Chunk;
import dev.gluejdbc.execution.rows.ColumnPicker;
import dev.gluejdbc.execution.rows.Layouts;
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
    private Chunk page;

    PageWriter(List<Column> layout, long size, Workspace space) {
        if (size > MAX_ROWS) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED,
                    "A window's partition cannot hold more than two billion rows. Add keys to PARTITION BY.");
        }
        this.layout = layout;
        this.size = (int) size;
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
                int count = Math.min(page.room(), batch.size() - from);
                page.append(columns, from, count);
                from += count;
                if (page.room() == 0) {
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
                    cache.caching(PageCache.pagesOf(size), number -> read(number, column), FlatVector::retainedBytes);
            columns.put(layout.get(column), new PagedColumn(layout.get(column).type(), hasNulls[column], pages));
        }
        return new Sequence(columns, size, null);
    }

    private FlatVector read(int number, int column) {
        FlatVector[] vector = {FlatVector.of(layout.get(column).type())};
        RowDecoder decoder = new RowDecoder();
        decoder.open(file, blocks.get(number * layout.size() + column));
        decoder.append(vector, 0);
        return vector[0];
    }
}
