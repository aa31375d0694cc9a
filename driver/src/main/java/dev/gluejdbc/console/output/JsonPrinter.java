package dev.gluejdbc.console.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.gluejdbc.jdbc.value.JsonText;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** An object for each row. It is strict JSON, which has no NaN or infinity, so those are strings. */
final class JsonPrinter {
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private static final Pattern HIGH_CONTROLS = Pattern.compile("[\\x7F-\\x9F]");

    private JsonPrinter() {}

    /** After a failure the array stays open, so that no reader takes a part for the whole. */
    static void printArray(Rows rows, PrintWriter out) throws SQLException, IOException {
        List<String> keys = keys(rows.columns());
        while (rows.next()) {
            out.print((rows.count() == 1 ? "[" : ",\n") + object(rows, keys));
        }
        out.print(rows.count() == 0 ? "[]\n" : "]\n");
    }

    static void printLines(Rows rows, PrintWriter out) throws SQLException, IOException {
        List<String> keys = keys(rows.columns());
        while (rows.next()) {
            out.print(object(rows, keys) + "\n");
        }
    }

    /** Readers keep one value for each key, so a repeated label gets a number. */
    private static List<String> keys(List<Column> columns) {
        Set<String> taken = new HashSet<>(columns.stream().map(Column::label).toList());
        Set<String> seen = new HashSet<>();
        List<String> keys = new ArrayList<>();
        for (Column column : columns) {
            String key = column.label();
            if (!seen.add(key)) {
                for (int number = 1; !taken.add(key); number++) {
                    key = column.label() + "_" + number;
                }
            }
            keys.add(key);
        }
        return keys;
    }

    private static String object(Rows rows, List<String> keys) throws SQLException, IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            json.writeStartObject();
            for (int column = 0; column < keys.size(); column++) {
                json.writeFieldName(keys.get(column));
                Column.Kind kind = rows.columns().get(column).kind();
                if (kind == Column.Kind.NESTED) {
                    JsonText nested = rows.json(column);
                    json.writeRawValue(nested == null ? "null" : strict(nested.text()));
                    continue;
                }
                String value = rows.text(column);
                if (value == null) {
                    json.writeNull();
                } else if (kind == Column.Kind.BOOLEAN) {
                    json.writeRawValue(value);
                } else if (kind == Column.Kind.NUMBER) {
                    writeNumber(value, json);
                } else {
                    json.writeString(value);
                }
            }
            json.writeEndObject();
        }
        // Jackson leaves these as they are, but a terminal may obey them. They can only be inside a string.
        return HIGH_CONTROLS
                .matcher(text.getBuffer())
                .replaceAll(
                        control -> "\\\\u%04X".formatted((int) control.group().charAt(0)));
    }

    /** With its digits as they are. */
    private static void writeNumber(String text, JsonGenerator json) throws IOException {
        switch (text) {
            case "nan", "-nan", "NaN" -> json.writeString("NaN");
            case "inf", "Infinity" -> json.writeString("Infinity");
            case "-inf", "-Infinity" -> json.writeString("-Infinity");
            // A decimal that is all fraction has no zero before its point.
            default -> json.writeNumber(text.startsWith(".") ? "0" + text : text.replace("-.", "-0."));
        }
    }

    /** On one line. SQL's JSON type admits a little more than parsers do; such a value becomes a string. */
    private static String strict(String value) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonParser parser = JSON.createParser(value);
                JsonGenerator json = JSON.createGenerator(text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isNumeric()) {
                    writeNumber(parser.getText(), json);
                } else {
                    json.copyCurrentEvent(parser);
                }
            }
        } catch (JsonProcessingException unparsable) {
            return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(value)) + '"';
        }
        return text.toString();
    }
}
