package dev.gluejdbc.formats.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.gluejdbc.formats.json.JsonRules.Switch;
import dev.gluejdbc.formats.row.Destination;
import dev.gluejdbc.formats.row.GrowingBatch;
import dev.gluejdbc.formats.row.RowParser;
import dev.gluejdbc.formats.row.RowRequest;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.vector.FlatVector;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a row of each record. */
final class JsonRowParser implements RowParser {
    private final JsonRules rules;
    private final JsonRecords records;
    private final GrowingBatch batch;
    private final ValueReaders readers;
    private final RowRequest request;
    private @Nullable NextRow nextRow;
    private int row;

    @FunctionalInterface
    private interface NextRow {
        JsonRecords.Outcome read() throws IOException;
    }

    JsonRowParser(JsonFactory factory, JsonRules rules, JsonLayout layout, InputStream plain, RowRequest request)
            throws IOException {
        this.rules = rules;
        records = new JsonRecords(
                factory, plain, request.part(), layout, rules.has(Switch.MALFORMED_IS_NULL), request.memory());
        batch = new GrowingBatch(request);
        readers = new ValueReaders(factory, rules, batch);
        this.request = request;
    }

    @Override
    public int parse(FlatVector[] vectors) throws IOException {
        batch.start(vectors);
        if (nextRow == null) {
            nextRow = rules.has(Switch.WHOLE_RECORDS) ? whole(batch.columns()) : spread(vectors);
        }
        long start = records.bytesRead();
        for (row = 0; batch.hasRoom(row, records.bytesRead() - start); row++) {
            JsonRecords.Outcome outcome = nextRow.read();
            if (outcome == JsonRecords.Outcome.END) {
                break;
            }
            if (outcome == JsonRecords.Outcome.MALFORMED) {
                setNulls(vectors);
            }
        }

        return row;
    }

    @Override
    public void close() {
        records.close();
    }

    private NextRow whole(List<Destination> columns) {
        if (columns.isEmpty()) {
            return () -> records.next(JsonParser::skipChildren);
        }
        ValueReader only = readers.of(columns.get(0));
        JsonRecords.Visitor visitor = parser -> only.read(parser, row);
        return () -> records.next(visitor);
    }

    private NextRow spread(FlatVector[] vectors) {
        // A query that names its columns has lost nothing by a key that is none of them.
        boolean wantsAllColumns = vectors.length == request.columns().size();
        ObjectReader columns = new ObjectReader(
                request.columns().stream().map(Field::name).toList(),
                batch.columns(),
                wantsAllColumns && rules.has(Switch.REFUSE_UNKNOWN_KEYS),
                rules,
                readers);
        PlainMembers plain = new PlainMembers(columns::plainReader);
        JsonRecords.Visitor rest = rest(columns, vectors);
        return () -> {
            columns.start();
            if (!records.readPlainly(plain, row)) {
                return records.next(rest);
            }
            columns.finish(row);
            return JsonRecords.Outcome.READ;
        };
    }

    private JsonRecords.Visitor rest(ObjectReader columns, FlatVector[] vectors) {
        return parser -> {
            if (parser.currentToken() == JsonToken.START_OBJECT) {
                columns.readRest(parser, row);
            } else if (parser.currentToken() == JsonToken.VALUE_NULL
                    || (rules.has(Switch.MALFORMED_IS_NULL) && rules.has(Switch.UNFIT_IS_NULL))) {
                parser.skipChildren();
                setNulls(vectors);
            } else {
                throw new JsonRecords.Misplaced(
                        parser,
                        "is not an object, as a row must be. For an array of rows, use read_json with format = 'array', or set strip.outer.array = true on an OpenX table.");
            }
        };
    }

    private void setNulls(FlatVector[] vectors) {
        for (FlatVector vector : vectors) {
            vector.setNull(row);
        }
    }
}
