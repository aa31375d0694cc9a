package dev.gluejdbc.formats.avro;

import static dev.gluejdbc.formats.avro.AvroFiles.field;
import static dev.gluejdbc.formats.avro.AvroFiles.record;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.cell.ByteSearch;
import dev.gluejdbc.formats.fuzz.Decoded;
import dev.gluejdbc.formats.fuzz.FuzzTarget;
import dev.gluejdbc.formats.row.Rows;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.Form;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/** The Avro reader, for the fuzzer. */
public final class AvroTargets {
    /** Schemas, each with a row. */
    private static final Map<String, String> SAMPLES = new TreeMap<>(Map.of(
            record(String.join(
                    ",",
                    field("a", "`int`"),
                    field("b", "[`null`,`string`]"),
                    field("c", "`double`"),
                    field("d", "`long`"),
                    field("e", "`boolean`"),
                    field("f", "`float`"))),
            "{`a`:-7,`b`:{`string`:`é`},`c`:1.5,`d`:123456789012,`e`:true,`f`:2}",
            record(field("l", "{`type`:`array`,`items`:{`type`:`map`,`values`:[`null`,`int`,`long`]}}") + ","
                    + field("b", "`bytes`")),
            "{`l`:[{`k`:null,`j`:{`int`:1}},{}],`b`:`xy`}",
            record(field("e", "{`type`:`enum`,`name`:`e`,`symbols`:[`x`,`y`]}") + ","
                    + field(
                            "r",
                            "{`type`:`record`,`name`:`r`,`fields`:[" + field("e", "`e`") + "," + field("n", "`null`")
                                    + "]}")),
            "{`e`:`y`,`r`:{`e`:`x`,`n`:null}}",
            record(field("next", "[`null`,`row`]") + "," + field("id", "`int`")),
            "{`next`:{`row`:{`next`:null,`id`:1}},`id`:2}",
            record(String.join(
                    ",",
                    field("d", "{`type`:`int`,`logicalType`:`date`}"),
                    field("t", "{`type`:`long`,`logicalType`:`timestamp-millis`}"),
                    field("c", "{`type`:`long`,`logicalType`:`time-micros`}"))),
            "{`d`:19000,`t`:1700000000000,`c`:5}",
            record(field("n", "{`type`:`bytes`,`logicalType`:`decimal`,`precision`:9,`scale`:2}") + ","
                    + field("w", "{`type`:`fixed`,`name`:`f`,`size`:9,`logicalType`:`decimal`,`precision`:30}")),
            "{`n`:`ab`,`w`:`123456789`}"));

    private AvroTargets() {}

    /** A whole file, read as its own types and as others. */
    public static final class Whole implements FuzzTarget {
        private static final List<Field> AS_TEXT =
                Rows.columns("a VARCHAR, b VARCHAR, l VARCHAR[], r VARCHAR, d VARCHAR, n DECIMAL(12, 1), w DOUBLE");

        @Override
        public List<byte[]> seeds() throws IOException {
            List<byte[]> seeds = new ArrayList<>();
            for (Map.Entry<String, String> sample : SAMPLES.entrySet()) {
                for (String codec : List.of("null", "deflate", "zstandard", "bzip2")) {
                    seeds.add(AvroFiles.write(sample.getKey(), codec, sample.getValue(), sample.getValue()));
                }
            }
            seeds.add(Rows.write(
                    (target, columns) -> AvroFiles.PLAIN.writer(target, columns, AvroCodec.SNAPPY),
                    Rows.columns("a INT, b VARCHAR"),
                    List.of("1|x", "2|NULL")));
            return seeds;
        }

        @Override
        public void read(byte[] input, MemoryBudget memory) throws IOException {
            Decoded.parseAllAndSome(AvroFiles.PLAIN, input, columns(input, memory), memory);
            Decoded.parseAllAndSome(AvroFiles.PLAIN, input, AS_TEXT, memory);
        }
    }

    /** A schema, a line feed, and one row. If we can read that, the library must find the same values. */
    public static final class Values implements FuzzTarget {
        @Override
        public List<byte[]> seeds() throws IOException {
            List<byte[]> seeds = new ArrayList<>();
            for (Map.Entry<String, String> sample : SAMPLES.entrySet()) {
                byte[] file = AvroFiles.write(sample.getKey(), "null", sample.getValue());
                try (DataFileStream<Object> stream =
                        new DataFileStream<>(new ByteArrayInputStream(file), new GenericDatumReader<>())) {
                    ByteArrayOutputStream seed = new ByteArrayOutputStream();
                    seed.write((sample.getKey() + "\n").getBytes(StandardCharsets.UTF_8));
                    seed.write(bytes(stream.nextBlock()).array());
                    seeds.add(seed.toByteArray());
                }
            }
            return seeds;
        }

        @Override
        public void read(byte[] input, MemoryBudget memory) throws IOException {
            int end = ByteSearch.indexOf(input, 0, input.length, (byte) '\n');
            String text = new String(input, 0, end, StandardCharsets.UTF_8);
            byte[] row = Arrays.copyOfRange(input, Math.min(end + 1, input.length), input.length);
            byte[] file = fileOf(text, row);
            List<Field> columns = columns(file, memory);
            Decoded ours = Decoded.parseAllAndSome(AvroFiles.PLAIN, file, columns, memory);
            Schema schema = AvroTypes.parse(text, SqlState.CORRUPT_DATA);
            if (!ours.isFull()
                    && ours.rows().get(0).size() == columns.size()
                    && schema.getType() == Schema.Type.RECORD) {
                GenericData data = new GenericData().setFastReaderEnabled(false);
                Object theirs = new GenericDatumReader<>(schema, schema, data) {
                    @Override
                    protected Object newMap(Object old, int size) {
                        return new LinkedHashMap<>();
                    }

                    @Override
                    protected Object readString(Object old, Schema expected, org.apache.avro.io.Decoder input)
                            throws IOException {
                        return input.readString();
                    }
                }.read(null, DecoderFactory.get().binaryDecoder(row, null));
                Type type = new StructType(columns.stream()
                        .map(column -> new StructType.Member(column.name(), column.type()))
                        .toList());
                assertThat(new Items(ours.rows().get(0))).isEqualTo(boxed(theirs, schema, type));
            }
        }
    }

    private static List<Field> columns(byte[] file, MemoryBudget budget) throws IOException {
        try (Reservation memory = budget.reservation("a schema")) {
            return AvroFormat.columns(new ByteArrayInputStream(file), memory);
        }
    }

    /** A file of one row. */
    static byte[] fileOf(String schema, byte[] row) throws IOException {
        return fileOf(schema, AvroCodec.NULL, row);
    }

    static byte[] fileOf(String schema, AvroCodec codec, byte[] row) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Encoder output = EncoderFactory.get().directBinaryEncoder(file, null);
        byte[] marker = new byte[AvroHeader.MARKER_BYTES];
        new AvroHeader(schema, codec.toString(), new Bytes(marker)).write(output);
        output.writeLong(1);
        output.writeBytes(codec.compress(row));
        output.writeFixed(marker);
        return file.toByteArray();
    }

    /** The library's value as the engine holds it. */
    private static Object boxed(Object value, Schema schema, Type type) {
        return switch (schema.getType()) {
            case NULL -> null;
            case UNION -> boxed(value, schema.getTypes().get(GenericData.get().resolveUnion(schema, value)), type);
            case BOOLEAN -> (Boolean) value ? 1L : 0L;
            case INT, LONG, FLOAT, DOUBLE ->
                type.isFloatingPoint()
                        ? (Object) ((Number) value).doubleValue()
                        : (Object) (((Number) value).longValue()
                                * Math.max(1, Logical.of(schema).nanoseconds() / 1000));
            case STRING, ENUM -> Bytes.of(value.toString());
            case BYTES -> boxed(bytes((ByteBuffer) value), type);
            case FIXED -> boxed(new Bytes(((GenericFixed) value).bytes()), type);
            case ARRAY ->
                new Items(((List<?>) value)
                        .stream()
                                .map(item -> boxed(item, schema.getElementType(), ((ListType) type).element()))
                                .toList());
            case MAP -> {
                Map<Object, Object> entries = new LinkedHashMap<>();
                ((Map<?, ?>) value)
                        .forEach((key, item) -> entries.put(
                                Bytes.of(key.toString()),
                                boxed(item, schema.getValueType(), ((MapType) type).value())));
                yield new Items(entries.entrySet().stream()
                        .<Object>map(entry -> new Items(Arrays.asList(entry.getKey(), entry.getValue())))
                        .toList());
            }
            case RECORD ->
                new Items(schema.getFields().stream()
                        .map(field -> boxed(
                                ((GenericRecord) value).get(field.pos()),
                                field.schema(),
                                ((StructType) type).members().get(field.pos()).type()))
                        .toList());
        };
    }

    private static Object boxed(Bytes stored, Type type) {
        if (type == SimpleType.BLOB) {
            return stored;
        }
        BigInteger digits = stored.array().length == 0 ? BigInteger.ZERO : new BigInteger(stored.array());
        return type.form() == Form.LONG
                ? (Object) digits.longValueExact()
                : Int128.of(
                        type == SimpleType.UUID
                                ? digits.add(BigInteger.ONE
                                        .shiftLeft(127)
                                        .multiply(BigInteger.valueOf(digits.signum() < 0 ? 1 : -1)))
                                : digits);
    }

    private static Bytes bytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return new Bytes(bytes);
    }
}
