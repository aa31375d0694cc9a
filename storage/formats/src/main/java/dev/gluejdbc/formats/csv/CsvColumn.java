package dev.gluejdbc.formats.csv;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.cell.CellParser;
import dev.gluejdbc.formats.cell.CellText;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.FlatVector;
import java.util.ArrayList;
import java.util.List;

/** Where one column's cells lie in a batch of rows, and how they become a vector. */
final class CsvColumn {
    /** The start of a cell that a short row lacks. */
    private static final int MISSING = -1;

    private final Field field;
    private final int cell;
    private final Notation notation;
    private final boolean isDeclared;
    private final boolean spaced;
    private final Nulls nulls;
    private final CellParser parser;
    private final int[] starts;
    private final int[] ends;
    private final boolean[] quoted;

    CsvColumn(CsvSchema schema, int column, Field field, FilePlan plan, int capacity) {
        this.field = field;
        cell = plan.sources().get(column).cell();
        notation = plan.sources().get(column).notation();
        isDeclared = schema.isDeclared(column);
        spaced = plan.spaced();
        nulls = schema.nulls(column);
        parser = CellParsers.of(
                field.type(), isDeclared, notation, schema.options().values());
        starts = new int[capacity];
        ends = new int[capacity];
        quoted = new boolean[capacity];
    }

    void note(CsvTokenizer reader, int row) {
        if (cell < reader.count()) {
            starts[row] = reader.start(cell);
            ends[row] = reader.end(cell);
            quoted[row] = reader.isQuoted(cell);
        } else {
            starts[row] = MISSING;
        }
    }

    void move(int from, int to) {
        starts[to] = starts[from];
        ends[to] = ends[from];
        quoted[to] = quoted[from];
    }

    /** Converts rows up to the first that does not fit the type, and returns that row, or {@code rows} if all fit. */
    int convert(byte[] data, int firstRow, int rows, FlatVector vector) {
        if (field.type() == SimpleType.VARCHAR) {
            borrow(data, rows, (BytesVector) vector);
            return rows;
        }
        for (int row = firstRow; row < rows; row++) {
            if (starts[row] == MISSING) {
                vector.setNull(row);
                continue;
            }
            int start = starts[row];
            int end = ends[row];
            // Few cells have spaces, and looking costs less than starting two loops.
            if (start < end && (data[start] <= ' ' || data[end - 1] <= ' ')) {
                start = CellText.trimStart(data, start, end);
                end = CellText.trimEnd(data, start, end);
            }
            if (start == end || nulls.match(data, start, end, quoted[row])) {
                vector.setNull(row);
            } else if (!parser.parse(data, start, end, vector, row)) {
                return row;
            }
        }
        return rows;
    }

    private void borrow(byte[] data, int rows, BytesVector vector) {
        vector.borrow(data);
        for (int row = 0; row < rows; row++) {
            int start = starts[row];
            int end = ends[row];
            if (spaced && start != MISSING && !quoted[row]) {
                start = CellText.trimStart(data, start, end);
                end = CellText.trimEnd(data, start, end);
            }
            if (start == MISSING || nulls.match(data, start, end, quoted[row])) {
                vector.setNull(row);
                start = 0;
                end = 0;
            }
            vector.starts()[row] = start;
            vector.lengths()[row] = end - start;
        }
    }

    QueryException misfit(byte[] data, int row, long line) {
        boolean isDated = CellParsers.hasDate(field.type());
        String spelling = notation.format()
                .map(format -> " in the format " + CsvErrors.literal(format.text()))
                .or(() -> notation.order().map(order -> " with the " + order.firstField() + " first"))
                .orElse(notation.decimalMark() == ',' ? " with a decimal comma" : "");
        List<String> remedies = new ArrayList<>();
        if (isDated) {
            remedies.add(field.type() == SimpleType.DATE ? "dateformat" : "timestampformat");
        }
        if (!isDeclared) {
            remedies.add("sample_size = -1 to detect types from all rows of all files");
        }
        remedies.add(CsvErrors.typesOption(field.name(), "VARCHAR") + " to keep the text");
        return new QueryException(
                isDated ? SqlState.INVALID_DATETIME : SqlState.INVALID_CAST,
                "The value %s on line %d of column \"%s\" does not fit its %stype, %s%s. Set %s, or nullstr if it stands for NULL."
                        .formatted(
                                CsvErrors.shown(data, starts[row], ends[row]),
                                line,
                                field.name(),
                                isDeclared ? "" : "detected ",
                                field.type(),
                                spelling,
                                String.join(", ", remedies)));
    }
}
