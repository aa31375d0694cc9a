package dev.gluejdbc.formats.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.cell.CellParser;
import dev.gluejdbc.formats.cell.CellText;
import dev.gluejdbc.formats.json.JsonRules.Switch;
import dev.gluejdbc.formats.row.Destination;
import dev.gluejdbc.formats.row.GrowingBatch;
import dev.gluejdbc.formats.row.MapEntries;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.ListVector;
import java.io.IOException;
import java.util.List;

/** Compiles the readers for the columns of one parser. */
final class ValueReaders {

    private final JsonFactory factory;
    private final JsonRules rules;
    private final GrowingBatch batch;
    private final TokenText text;

    ValueReaders(JsonFactory factory, JsonRules rules, GrowingBatch batch) {
        this.factory = factory;
        this.rules = rules;
        this.batch = batch;
        text = new TokenText(factory);
    }

    ValueReader of(Destination target) {
        FlatVector vector = target.vector();
        ValueReader present = present(target);
        return (parser, row) -> {
            if (parser.currentToken() == JsonToken.VALUE_NULL) {
                vector.setNull(row);
                return;
            }
            clearNull(vector, row);
            present.read(parser, row);
        };
    }

    /** As {@link #of}, for a scalar that is still bytes. It declines what does not simply fit. */
    PlainMembers.Reader plain(Destination target) {
        Type type = target.type();
        if (type instanceof ListType
                || type instanceof MapType
                || type instanceof StructType
                || type == SimpleType.JSON) {
            return PlainMembers.Reader.DECLINING;
        }
        FlatVector vector = target.vector();
        CellParser cells = type == SimpleType.VARCHAR
                ? ValueReaders::copyText
                : rules.cells().apply(type);
        return (data, start, end, row) -> {
            if (data[start] == 'n') {
                vector.setNull(row);
                return true;
            }
            clearNull(vector, row);
            int quote = data[start] == '"' ? 1 : 0;
            return cells.parse(data, start + quote, end - quote, vector, row);
        };
    }

    private static boolean copyText(byte[] data, int start, int end, FlatVector vector, int row) {
        ((BytesVector) vector).set(row, data, start, end - start);
        return true;
    }

    /** A key that comes twice in an object writes its row twice. */
    private static void clearNull(FlatVector vector, int row) {
        if (vector.isNull(row)) {
            vector.writableNulls()[row] = false;
        }
    }

    /** For a key that several columns are mapped to. */
    void readForEach(JsonParser parser, List<ValueReader> readers, int row) throws IOException {
        text.takeJson(parser);
        byte[] value = text.toByteArray();
        for (ValueReader reader : readers) {
            try (JsonParser again = factory.createParser(value)) {
                again.nextToken();
                reader.read(again, row);
            }
        }
    }

    private ValueReader present(Destination target) {
        Type type = target.type();
        if (type instanceof ListType) {
            return list(target);
        }
        if (type instanceof MapType) {
            return object(map(target), target);
        }
        if (type instanceof StructType) {
            List<Destination> members = target.members();
            return object(
                    new ObjectReader(
                            members.stream().map(Destination::name).toList(),
                            members,
                            rules.has(Switch.REFUSE_UNKNOWN_KEYS),
                            rules,
                            this),
                    target);
        }
        return type == SimpleType.VARCHAR || type == SimpleType.JSON
                ? text(type == SimpleType.JSON, (BytesVector) target.vector())
                : scalar(target);
    }

    private ValueReader text(boolean quoted, BytesVector vector) {
        return (parser, row) -> {
            if (quoted || parser.currentToken().isStructStart()) {
                text.takeJson(parser);
            } else {
                text.takeScalar(parser);
            }
            vector.set(row, text.data(), 0, text.length());
        };
    }

    private ValueReader scalar(Destination target) {
        CellParser cells = rules.cells().apply(target.type());
        FlatVector vector = target.vector();
        return (parser, row) -> {
            if (parser.currentToken().isStructStart()) {
                unfit(parser, target, row);
                return;
            }
            text.takeScalar(parser);
            if (!cells.parse(text.data(), 0, text.length(), vector, row)) {
                unfit(parser, target, row);
            }
        };
    }

    private ValueReader object(ValueReader members, Destination target) {
        return (parser, row) -> {
            if (parser.currentToken() == JsonToken.START_OBJECT) {
                members.read(parser, row);
            } else {
                unfit(parser, target, row);
            }
        };
    }

    private ValueReader list(Destination target) {
        ListVector list = (ListVector) target.vector();
        ValueReader element = of(target.element());
        return (parser, row) -> {
            list.allocate(row, 0);
            if (parser.currentToken() == JsonToken.START_ARRAY) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    element.read(parser, batch.addElement(list, row));
                }
            } else if (rules.has(Switch.LONE_VALUE_IS_LIST)) {
                element.read(parser, batch.addElement(list, row));
            } else {
                unfit(parser, target, row);
            }
        };
    }

    private ValueReader map(Destination target) {
        FlatVector keys = target.key().vector();
        ValueReader key = of(target.key());
        ValueReader value = of(target.value());
        MapEntries entries = new MapEntries(target, batch);
        return (parser, row) -> {
            entries.start(row);
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                int place = entries.placeKey();
                key.read(parser, place);
                parser.nextToken();
                if (keys.isNull(place)) {
                    // An unfit key was forgiven, but no key may be NULL.
                    parser.skipChildren();
                } else {
                    value.read(parser, entries.placeValue());
                }
            }
            entries.finish();
        };
    }

    private void unfit(JsonParser parser, Destination target, int row) throws IOException {
        if (rules.has(Switch.UNFIT_IS_NULL)) {
            parser.skipChildren();
            target.vector().setNull(row);
            return;
        }
        if (parser.currentToken() == JsonToken.FIELD_NAME) {
            text.takeScalar(parser);
        } else {
            text.takeJson(parser);
        }

        throw new QueryException(
                SqlState.INVALID_CAST,
                "%s does not fit column \"%s\" of type %s. %s"
                        .formatted(
                                CellText.shown(text.data(), 0, text.length()),
                                target.path(),
                                target.type(),
                                rules.advice()));
    }
}
