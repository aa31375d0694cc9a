package dev.gluejdbc.formats.text;

import dev.gluejdbc.formats.cell.ByteSearch;
import dev.gluejdbc.formats.cell.CellParser;
import dev.gluejdbc.formats.cell.Utf8;
import dev.gluejdbc.formats.row.RowParser;
import dev.gluejdbc.formats.row.RowRequest;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.FlatVector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a batch of LazySimpleSerDe lines a column at a time, with a cursor in each line. So each loop meets one type
 * and cells of like length, and nothing looks past the last wanted column.
 */
final class LazyParser implements RowParser {
    private final LineReader lines;
    private final LazyDialect dialect;
    private final Delimiter delimiter;
    private final BatchMemory memory;
    private final List<Column> columns = new ArrayList<>();
    private final int takesRest;
    private final int batchRows;

    /** Where each line's next cell starts; past the line's end if it has no more. */
    private final int[] cursors = new int[Batch.MAX_ROWS];

    private final int[] starts = new int[Batch.MAX_ROWS];
    private final int[] ends = new int[Batch.MAX_ROWS];

    /** A column is {@code verbatim} if its value is the cell's text, which can then stay where it is. */
    private record Column(int position, CellParser parser, boolean verbatim) {}

    LazyParser(LineReader lines, LazyDialect dialect, List<String> glueTypes, RowRequest request) {
        this.lines = lines;
        this.dialect = dialect;
        delimiter = dialect.delimiter(0);
        memory = new BatchMemory(request.memory());
        batchRows = request.batchRows();
        takesRest = dialect.lastTakesRest() ? request.columns().size() - 1 : -1;
        for (int position : request.wanted()) {
            Type type = request.columns().get(position).type();
            CellParser parser = new LazyCells(dialect, new StringLimits(glueTypes, position), memory).parser(type, 1);
            boolean verbatim =
                    type == SimpleType.VARCHAR && new StringLimits(glueTypes, position).next() == StringLimits.NONE;
            columns.add(new Column(position, parser, verbatim));
        }
    }

    @Override
    public int parse(FlatVector[] vectors) throws IOException {
        int count = lines.next(batchRows);
        for (int row = 0; row < count; row++) {
            cursors[row] = lines.start(row);
        }
        memory.startBatch(vectors, count);
        int position = 0;
        for (int index = 0; index < vectors.length; index++) {
            Column column = columns.get(index);
            for (; position <= column.position; position++) {
                findCells(count, position == takesRest);
            }
            vectors[index].reset(count);
            if (column.verbatim && isPlainText(count)) {
                borrow((BytesVector) vectors[index], count);
            } else {
                convert(column.parser, vectors[index], count);
            }
        }
        return count;
    }

    private void findCells(int count, boolean toEndOfLine) {
        byte[] data = lines.data();
        for (int row = 0; row < count; row++) {
            int start = cursors[row];
            int lineEnd = lines.end(row);
            int end = toEndOfLine ? lineEnd : delimiter.find(data, start, lineEnd);
            starts[row] = start;
            ends[row] = end;
            cursors[row] = delimiter.after(data, end, lineEnd);
        }
    }

    private boolean isNull(byte[] data, int row) {
        return starts[row] > ends[row] || dialect.isNull(data, starts[row], ends[row]);
    }

    /** Whether no cell has an escape to drop, or bytes to replace. */
    private boolean isPlainText(int count) {
        byte[] data = lines.data();
        int escape = dialect.escape();
        for (int row = 0; row < count; row++) {
            boolean escaped = escape != Delimiter.NO_ESCAPE
                    && ByteSearch.indexOf(data, starts[row], ends[row], (byte) escape) < ends[row]
                    && !isNull(data, row);
            if (escaped || !Utf8.isValid(data, starts[row], ends[row])) {
                return false;
            }
        }
        return true;
    }

    private void borrow(BytesVector vector, int count) {
        byte[] data = lines.data();
        vector.borrow(data);
        for (int row = 0; row < count; row++) {
            vector.starts()[row] = Math.min(starts[row], ends[row]);
            vector.lengths()[row] = Math.max(0, ends[row] - starts[row]);
            if (isNull(data, row)) {
                vector.setNull(row);
            }
        }
    }

    private void convert(CellParser parser, FlatVector vector, int count) {
        byte[] data = lines.data();
        for (int row = 0; row < count; row++) {
            if (isNull(data, row) || !parser.parse(data, starts[row], ends[row], vector, row)) {
                vector.setNull(row);
            }
        }
    }
}
