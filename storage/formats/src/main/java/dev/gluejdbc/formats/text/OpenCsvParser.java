package dev.gluejdbc.formats.text;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.Buffers;
import dev.gluejdbc.formats.cell.CellParser;
import dev.gluejdbc.formats.cell.CellText;
import dev.gluejdbc.formats.row.RowParser;
import dev.gluejdbc.formats.row.RowRequest;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.FlatVector;
import java.io.IOException;
import java.util.List;

/** Reads OpenCSVSerde records, each of which may have several lines. */
final class OpenCsvParser implements RowParser {
    /** Well below the limit on a line, because a quote that is never closed should fail soon. */
    private static final int MAX_OPEN_BYTES = 8 << 20;

    private final LineReader lines;

    private final boolean invalidIsNull;
    private final int batchRows;
    private final BatchMemory memory;

    private final Column[] columns;

    private final OpenCsvRecord record;
    private long recordLine;

    record Column(int position, Field field, CellParser parser) {}

    OpenCsvParser(
            LineReader lines, OpenCsvDialect dialect, List<Column> columns, boolean invalidIsNull, RowRequest request) {
        this.lines = lines;

        this.columns = columns.toArray(Column[]::new);
        this.invalidIsNull = invalidIsNull;
        batchRows = request.batchRows();
        memory = new BatchMemory(request.memory());

        int width = columns.stream().mapToInt(Column::position).max().orElse(0) + 1;

        record = new OpenCsvRecord(dialect, width, new Buffers(request.memory()));
    }

    @Override
    public int parse(FlatVector[] vectors) throws IOException {
        memory.startBatch(vectors, batchRows);
        for (FlatVector vector : vectors) {
            vector.reset(batchRows);
        }
        int rows = 0;
        while (rows == 0) {
            int count = lines.next(batchRows);
            if (count == 0 && record.isOpen()) {
                throw unclosed(SqlState.CORRUPT_DATA, "is never closed");
            }
            if (count == 0) {
                return 0;
            }
            for (int line = 0; line < count; line++) {
                rows += parseLine(line, vectors, rows) ? 1 : 0;
            }
        }
        return rows;
    }

    /** Says whether the line completed the row. */
    private boolean parseLine(int line, FlatVector[] vectors, int row) {
        if (!record.isOpen()) {
            recordLine = lines.number(line);
        } else if (record.length() > MAX_OPEN_BYTES) {
            throw unclosed(
                    SqlState.LIMIT_EXCEEDED, "is not closed within the limit of %d MB".formatted(MAX_OPEN_BYTES >> 20));
        }
        record.add(lines.data(), lines.start(line), lines.end(line), lines.endWithBreak(line));
        if (record.hasStrayQuote()) {
            throw unclosed(SqlState.CORRUPT_DATA, "is not closed before another on line " + lines.number(line));
        }
        for (int index = 0; !record.isOpen() && index < columns.length; index++) {
            int cell = columns[index].position;
            if (cell < record.cells()) {
                convert(columns[index], record.text(), record.start(cell), record.end(cell), vectors[index], row);
            } else {
                vectors[index].setNull(row);
            }
        }
        return !record.isOpen();
    }

    private void convert(Column column, byte[] data, int start, int end, FlatVector vector, int row) {
        int first = start;
        int last = end;
        if (vector instanceof BytesVector) {
            memory.add(end - start);
        } else {
            first = HiveCells.afterSpaces(data, start, end);
            last = HiveCells.beforeSpaces(data, first, end);
        }
        if (first == last && column.field.type() != SimpleType.VARCHAR) {
            vector.setNull(row);
        } else if (!column.parser.parse(data, first, last, vector, row)) {
            if (!invalidIsNull) {
                throw invalid(column.field, data, first, last);
            }
            vector.setNull(row);
        }
    }

    private QueryException invalid(Field field, byte[] data, int start, int end) {

        return new QueryException(
                SqlState.INVALID_CAST,
                "Line %d has '%s' in column \"%s\", which is not a value of type %s. %s"
                        .formatted(
                                recordLine,
                                CellText.shown(data, start, end),
                                field.name(),
                                field.type(),
                                recordLine == 1
                                        ? "If that line is a header, set skip.header.line.count = 1 on the table."
                                        : "Set use.null.for.invalid.data = true on the table to read such cells as NULL."));
    }

    private QueryException unclosed(SqlState state, String fault) {
        return new QueryException(
                state,
                "A quote in the row that starts on line %d %s. Mend the file, or check the table's quoteChar and escapeChar."
                        .formatted(recordLine, fault));
    }
}
