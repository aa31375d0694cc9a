package dev.gluejdbc.formats.text;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.row.Cuts;
import dev.gluejdbc.formats.row.RowFormat;
import dev.gluejdbc.formats.row.RowParser;
import dev.gluejdbc.formats.row.RowRequest;
import dev.gluejdbc.formats.row.RowWriter;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.SimpleType;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Hive's OpenCSVSerde: cells that may be quoted, no text for NULL, and an error for a cell that does not parse. */
public final class OpenCsv implements RowFormat {
    private final LineLayout layout;
    private final OpenCsvDialect dialect;
    private final HiveTimestamps timestamps;
    private final boolean invalidIsNull;
    private final List<String> glueTypes;

    private OpenCsv(SerDeSettings settings, List<String> glueTypes) {
        layout = LineLayout.of(settings);
        dialect = OpenCsvDialect.of(settings);
        timestamps = HiveTimestamps.of(settings);
        invalidIsNull = settings.flag("use.null.for.invalid.data");
        this.glueTypes = List.copyOf(glueTypes);
    }

    /** See {@link LazySimple#of}. */
    public static OpenCsv of(Function<String, Optional<String>> settings, List<String> glueTypes) {
        return new OpenCsv(new SerDeSettings(settings), glueTypes);
    }

    /** A line break may be inside quotes. */
    @Override
    public Cuts cuts() {
        return Cuts.NOWHERE;
    }

    @Override
    public RowParser open(InputStream plain, RowRequest request) throws IOException {
        List<OpenCsvParser.Column> columns = new ArrayList<>();
        for (int position : request.wanted()) {
            Field field = request.columns().get(position);
            int maxCharacters = new StringLimits(glueTypes, position).next();
            columns.add(new OpenCsvParser.Column(
                    position, field, OpenCsvCells.parser(field.type(), timestamps, maxCharacters)));
        }
        return new OpenCsvParser(layout.open(plain, request), dialect, columns, invalidIsNull, request);
    }

    /** Starts a file of these columns. A value that would not read back the same is refused, with its column's name. */
    public RowWriter writer(OutputStream output, List<Field> columns) {
        if (timestamps.hasFormats() && columns.stream().anyMatch(column -> column.type() == SimpleType.TIMESTAMP)) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED,
                    "An OpenCSVSerde table with timestamp.formats cannot be written, because a pattern may misread milliseconds. Remove the setting.");
        }
        return new LineWriter(output, layout, columns, new CsvSpelling(dialect, columns, glueTypes));
    }
}
