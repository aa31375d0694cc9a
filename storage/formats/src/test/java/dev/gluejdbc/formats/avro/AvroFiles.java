package dev.gluejdbc.formats.avro;

import dev.gluejdbc.formats.row.Rows;
import dev.gluejdbc.spi.Field;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/** Files that the Avro library writes and reads. In their JSON, a backtick stands for a double quote. */
final class AvroFiles {
    static final AvroFormat PLAIN = AvroFormat.of(Optional.empty());

    private AvroFiles() {}

    static String record(String fields) {
        return ("{`type`:`record`,`name`:`row`,`fields`:[" + fields + "]}").replace('`', '"');
    }

    static String field(String name, String type) {
        return "{`name`:`" + name + "`,`type`:" + type + "}";
    }

    /** The rows are in Avro's JSON encoding, and each gets a block of its own. */
    static byte[] write(String schemaText, String codec, String... rows) throws IOException {
        Schema schema = new Schema.Parser().parse(schemaText);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.setCodec(CodecFactory.fromString(codec))
                    .create(schema, file, new byte[] {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16});
            for (String row : rows) {
                writer.append(new GenericDatumReader<>(schema)
                        .read(null, DecoderFactory.get().jsonDecoder(schema, row.replace('`', '"'))));
                writer.sync();
            }
        }
        return file.toByteArray();
    }

    /** A file of one block that claims so many rows and holds these numbers. */
    static byte[] forge(String schema, long rows, long... numbers) throws IOException {
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        for (long number : numbers) {
            EncoderFactory.get().directBinaryEncoder(block, null).writeLong(number);
        }
        byte[] header = write(schema, "null");
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Encoder output = EncoderFactory.get().directBinaryEncoder(file, null);
        output.writeFixed(header);
        output.writeLong(rows);
        output.writeBytes(block.toByteArray());
        output.writeFixed(header, header.length - AvroHeader.MARKER_BYTES, AvroHeader.MARKER_BYTES);
        return file.toByteArray();
    }

    static List<String> read(byte[] file) throws IOException {
        List<String> rows = new ArrayList<>();
        try (DataFileStream<Object> stream =
                new DataFileStream<>(new ByteArrayInputStream(file), new GenericDatumReader<>())) {
            stream.forEach(row -> rows.add(row.toString().replace('"', '`')));
        }
        return rows;
    }

    static List<Field> columns(byte[] file) {
        return Rows.withMemory(memory -> AvroFormat.columns(new ByteArrayInputStream(file), memory));
    }
}
