package dev.gluejdbc.formats.avro;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.avro.Schema;

/** Compiles decoders that only pass a value. */
final class Skippers {
    /** For values that take no bytes. Records leave these out, so all the work of skipping is paid for in bytes. */
    static final Decoder NOTHING = row -> {};

    private final AvroInput input;
    private final IdentityHashMap<Schema, Decoder> records = new IdentityHashMap<>();
    private int depth;

    Skippers(AvroInput input) {
        this.input = input;
    }

    Decoder of(Schema schema) {
        if (++depth > AvroInput.MAX_DEPTH) {
            throw AvroInput.tooDeep();
        }
        Decoder skipper = switch (schema.getType()) {
            case NULL -> NOTHING;
            case INT, LONG, ENUM -> row -> input.readLong();
            case BOOLEAN -> bytes(1);
            case FLOAT -> bytes(Float.BYTES);
            case DOUBLE -> bytes(Double.BYTES);
            case FIXED -> bytes(schema.getFixedSize());
            case STRING, BYTES -> row -> input.take(input.readLength());
            case ARRAY -> items(false, of(schema.getElementType()));
            case MAP -> items(true, of(schema.getValueType()));
            case UNION -> new Union(input, schema, this::of);
            case RECORD -> record(schema);
        };
        depth--;
        return skipper;
    }

    private Decoder bytes(int length) {
        return length == 0 ? NOTHING : row -> input.take(length);
    }

    private Decoder items(boolean keyed, Decoder item) {
        boolean empty = !keyed && item.equals(NOTHING);
        return row -> {
            input.enterCollection();
            for (int count = input.readItemCount(); count > 0; count = input.readItemCount()) {
                for (int index = 0; !empty && index < count; index++) {
                    if (keyed) {
                        input.take(input.readLength());
                    }
                    item.read(row);
                }
            }
            input.leaveCollection();
        };
    }

    private Decoder record(Schema schema) {
        Decoder known = records.get(schema);
        if (known != null) {
            return known;
        }
        List<Decoder> fields = new ArrayList<>();
        Decoder skipper = row -> {
            input.enterRecord();
            for (int field = 0; field < fields.size(); field++) {
                fields.get(field).read(row);
            }
            input.leaveRecord();
        };
        // It is known before its fields are, since they may refer to it.
        records.put(schema, skipper);
        for (Schema.Field field : schema.getFields()) {
            fields.add(of(field.schema()));
        }
        fields.removeIf(NOTHING::equals);
        records.put(schema, fields.isEmpty() ? NOTHING : skipper);
        return fields.isEmpty() ? NOTHING : skipper;
    }
}
