package dev.gluejdbc.glue.metastore;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import dev.gluejdbc.glue.store.Location;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import software.amazon.awssdk.core.SdkField;
import software.amazon.awssdk.core.SdkPojo;
import software.amazon.awssdk.core.protocol.MarshallingType;
import software.amazon.awssdk.core.traits.ListTrait;
import software.amazon.awssdk.core.traits.MapTrait;
import software.amazon.awssdk.core.util.SdkAutoConstructList;
import software.amazon.awssdk.core.util.SdkAutoConstructMap;
import software.amazon.awssdk.utils.builder.Buildable;

/**
 * The SDK's model as the JSON that Glue's API uses, one object a line. A location inside the catalog's folder is stored
 * as {@code ./path}, so that the folder can be moved.
 */
public final class GlueJson {
    private static final Set<String> LOCATION_FIELDS = Set.of("Location", "LocationUri");
    private static final String HERE = "./";
    private static final int MILLISECOND_DIGITS = 3;

    private final JsonFactory factory = JsonFactory.builder()
            .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
            .build();
    private final String folder;

    GlueJson(Location folder) {
        this(folder.prefix());
    }

    private GlueJson(String folder) {
        this.folder = folder;
    }

    /** As the API gives it, with every location in full. */
    public static String text(SdkPojo object) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            new GlueJson(HERE).write(List.of(object), bytes);
            return bytes.toString(StandardCharsets.UTF_8).strip();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    /** Closes the stream. */
    void write(List<? extends SdkPojo> objects, OutputStream out) throws IOException {
        try (JsonGenerator json = factory.createGenerator(out)) {
            json.setRootValueSeparator(null);
            for (SdkPojo object : objects) {
                writeObject(json, object);
                json.writeRaw('\n');
            }
        }
    }

    /** Hands over one object at a time. Fields that this version of the SDK does not know are skipped. */
    <T> void read(InputStream in, Supplier<? extends SdkPojo> builder, Class<T> type, Consumer<T> receiver)
            throws IOException {
        try (JsonParser json = factory.createParser(in)) {
            while (json.nextToken() != null) {
                receiver.accept(type.cast(readObject(json, builder.get())));
            }
        }
    }

    private void writeObject(JsonGenerator json, SdkPojo object) throws IOException {
        json.writeStartObject();
        for (SdkField<?> field : object.sdkFields()) {
            Object value = field.getValueOrDefault(object);
            if (value instanceof String text
                    && LOCATION_FIELDS.contains(field.memberName())
                    && text.startsWith(folder)) {
                json.writeStringField(field.memberName(), HERE + text.substring(folder.length()));
            } else if (value != null
                    && !(value instanceof SdkAutoConstructList || value instanceof SdkAutoConstructMap)) {
                json.writeFieldName(field.memberName());
                writeValue(json, value);
            }
        }
        json.writeEndObject();
    }

    private void writeValue(JsonGenerator json, Object value) throws IOException {
        if (value instanceof SdkPojo object) {
            writeObject(json, object);
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            for (Object element : list) {
                writeValue(json, element);
            }
            json.writeEndArray();
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                json.writeFieldName((String) entry.getKey());
                writeValue(json, entry.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof Instant instant) {
            json.writeNumber(BigDecimal.valueOf(instant.toEpochMilli(), MILLISECOND_DIGITS));
        } else {
            json.writeObject(value);
        }
    }

    private Object readObject(JsonParser json, SdkPojo builder) throws IOException {
        expect(json, JsonToken.START_OBJECT);
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            SdkField<?> field = builder.sdkFieldNameToField().get(json.currentName());
            if (json.nextToken() == JsonToken.VALUE_NULL || field == null) {
                json.skipChildren();
                continue;
            }
            Object value = readValue(json, field);
            if (value instanceof String text && LOCATION_FIELDS.contains(field.memberName()) && text.startsWith(HERE)) {
                value = folder + text.substring(HERE.length());
            }
            field.set(builder, value);
        }
        return ((Buildable) builder).build();
    }

    private Object readValue(JsonParser json, SdkField<?> field) throws IOException {
        MarshallingType<?> type = field.marshallingType();
        if (type == MarshallingType.SDK_POJO) {
            return readObject(json, field.constructor().get());
        }
        if (type == MarshallingType.LIST) {
            expect(json, JsonToken.START_ARRAY);
            List<Object> list = new ArrayList<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                list.add(readValue(json, field.getRequiredTrait(ListTrait.class).memberFieldInfo()));
            }
            return list;
        }
        if (type == MarshallingType.MAP) {
            expect(json, JsonToken.START_OBJECT);
            Map<String, Object> map = new LinkedHashMap<>();
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                json.nextToken();
                map.put(
                        key,
                        readValue(json, field.getRequiredTrait(MapTrait.class).valueFieldInfo()));
            }
            return map;
        }
        return readScalar(json, type);
    }

    private static Object readScalar(JsonParser json, MarshallingType<?> type) throws IOException {
        if (type == MarshallingType.INTEGER) {
            return json.getIntValue();
        }
        if (type == MarshallingType.LONG) {
            return json.getLongValue();
        }
        if (type == MarshallingType.BOOLEAN) {
            return json.getBooleanValue();
        }
        if (type == MarshallingType.INSTANT) {
            return Instant.ofEpochMilli(Math.round(json.getDoubleValue() * 1000));
        }
        expect(json, JsonToken.VALUE_STRING);
        return json.getText();
    }

    private static void expect(JsonParser json, JsonToken token) throws JsonParseException {
        if (!json.hasToken(token)) {
            throw new JsonParseException(json, "Expected " + token + " but found " + json.currentToken());
        }
    }
}
