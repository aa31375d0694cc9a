package dev.gluejdbc.formats.avro;

import static dev.gluejdbc.formats.avro.AvroFiles.PLAIN;
import static dev.gluejdbc.formats.avro.AvroFiles.field;
import static dev.gluejdbc.formats.avro.AvroFiles.forge;
import static dev.gluejdbc.formats.avro.AvroFiles.record;
import static dev.gluejdbc.formats.avro.AvroFiles.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.formats.row.Cuts;
import dev.gluejdbc.formats.row.Rows;
import dev.gluejdbc.spi.Field;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AvroReadingTest {
    private static final String ID = field("id", "`int`");

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            `boolean`; true; BOOLEAN; true
            `long`; -9223372036854775808; BIGINT; -9223372036854775808
            `float`; 1.5; FLOAT; 1.5
            `double`; -2.5; DOUBLE; -2.5
            `string`; `é🍵`; VARCHAR; é🍵
            `bytes`; `\\u00ff`; BLOB; \\xFF
            {`type`:`fixed`,`name`:`f`,`size`:2}; `ab`; BLOB; ab
            {`type`:`enum`,`name`:`e`,`symbols`:[`A`,`B`]}; `B`; VARCHAR; B
            [`int`,`null`]; null; INTEGER; NULL
            [`null`,`int`,`long`]; {`int`:7}; BIGINT; 7
            {`type`:`int`,`logicalType`:`date`}; -1; DATE; 1969-12-31
            {`type`:`int`,`logicalType`:`time-millis`}; 1500; TIME; 00:00:01.5
            {`type`:`long`,`logicalType`:`timestamp-millis`}; -1; TIMESTAMP; 1969-12-31 23:59:59.999
            {`type`:`long`,`logicalType`:`local-timestamp-micros`}; 1; TIMESTAMP; 1970-01-01 00:00:00.000001
            {`type`:`long`,`logicalType`:`timestamp-nanos`}; 1; TIMESTAMP_NS; 1970-01-01 00:00:00.000000001
            {`type`:`long`,`logicalType`:`other`}; 1; BIGINT; 1
            {`type`:`bytes`,`logicalType`:`decimal`,`precision`:9,`scale`:2}; `\\u00ff\\u0000`; DECIMAL(9,2); -2.56
            {`type`:`fixed`,`name`:`f`,`size`:9,`logicalType`:`decimal`,`precision`:20}; `\\u0001\\u0000\\u0000\\u0000\\u0000\\u0000\\u0000\\u0000\\u0000`; DECIMAL(20,0); 18446744073709551616
            {`type`:`fixed`,`name`:`f`,`size`:16,`logicalType`:`uuid`}; `0123456789abcdef`; UUID; 30313233-3435-3637-3839-616263646566
            {`type`:`array`,`items`:[`null`,{`type`:`array`,`items`:`int`}]}; [null,{`array`:[1,2]}]; INTEGER[][]; [NULL, [1, 2]]
            {`type`:`map`,`values`:`int`}; {`k`:1}; MAP(VARCHAR, INTEGER); {k=1}
            {`type`:`record`,`name`:`r`,`fields`:[{`name`:`x`,`type`:`int`}]}; {`x`:1}; STRUCT(x INTEGER); {'x': 1}
            """)
    void aValueIsReadAsItsOwnTypeOrSkipped(String avro, String value, String type, String expected) throws IOException {
        byte[] file = write(record(field("v", avro) + "," + ID), "null", "{`v`:" + value + ",`id`:5}");
        List<Field> columns = AvroFiles.columns(file);

        assertThat(columns.get(0).type()).hasToString(type);
        assertThat(Rows.read(PLAIN, file, columns)).containsExactly(expected + "|5");
        assertThat(Rows.read(PLAIN, file, Rows.columns("ID INT, absent INT"))).containsExactly("5|NULL");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            `int`; 7; TINYINT; 7
            `int`; 7; DOUBLE; 7.0
            `int`; 7; DECIMAL(5,2); 7.00
            `string`; `12`; INT; 12
            `bytes`; `a\\u00ff`; VARCHAR; a�
            `long`; 1500; TIMESTAMP; 1970-01-01 00:00:01.5
            {`type`:`long`,`logicalType`:`timestamp-micros`}; 1500; BIGINT; 1500
            {`type`:`long`,`logicalType`:`timestamp-millis`}; 86400000; DATE; 1970-01-02
            {`type`:`int`,`logicalType`:`date`}; 1; VARCHAR; 1970-01-02
            {`type`:`bytes`,`logicalType`:`decimal`,`precision`:9,`scale`:2}; `\\u00ff\\u0000`; DECIMAL(4,1); -2.6
            {`type`:`bytes`,`logicalType`:`decimal`,`precision`:9,`scale`:2}; `\\u00ff\\u0000`; DECIMAL(30,4); -2.5600
            {`type`:`bytes`,`logicalType`:`decimal`,`precision`:9,`scale`:2}; `\\u00ff\\u0000`; DOUBLE; -2.56
            [`string`,`double`,{`type`:`array`,`items`:`int`}]; {`array`:[1]}; VARCHAR; [1]
            {`type`:`map`,`values`:`int`}; {`1`:1}; MAP(INT, VARCHAR); {1=1}
            """)
    void aValueIsCastToItsColumnsType(String avro, String value, String type, String expected) throws IOException {
        assertThat(Rows.read(
                        PLAIN,
                        write(record(field("v", avro)), "null", "{`v`:" + value + "}"),
                        Rows.columns("v " + type)))
                .containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            `int`; 128; TINYINT
            `string`; `x`; INT
            {`type`:`long`,`logicalType`:`timestamp-millis`}; 9223372036854775807; TIMESTAMP
            {`type`:`bytes`,`logicalType`:`decimal`,`precision`:9}; `d`; DECIMAL(2,0)
            {`type`:`bytes`,`logicalType`:`decimal`,`precision`:50}; `0123456789abcdefg`; DECIMAL(38,0)
            """)
    void aValueThatDoesNotFitNamesItsColumn(String avro, String value, String type) throws IOException {
        byte[] file = write(record(field("v", avro)), "null", "{`v`:" + value + "}");

        assertThatThrownBy(() -> Rows.read(PLAIN, file, Rows.columns("v " + type)))
                .hasMessageContaining("column \"v\"");
    }

    @Test
    void theTablesSchemaAddsAliasesDefaultsAndLogicalTypes() throws IOException {
        String inner = "{`type`:`record`,`name`:`r`,`fields`:[" + ID + "%s]}";
        String symbols = "{`type`:`enum`,`name`:`e`,`symbols`:[`A`%s}";
        byte[] file = write(
                record(String.join(
                        ",",
                        field("town", "`string`"),
                        field("at", "`long`"),
                        field("s", inner.formatted("")),
                        field("e", symbols.formatted(",`B`]")))),
                "null",
                "{`town`:`x`,`at`:1,`s`:{`id`:1},`e`:`B`}");
        String declared = record(String.join(
                ",",
                field("buyerTown", "`string`,`aliases`:[`town`]"),
                field("town", "`string`"),
                field("at", "[`null`,{`type`:`long`,`logicalType`:`timestamp-micros`}]"),
                field(
                        "s",
                        "[`null`," + inner.formatted("," + field("l", "{`type`:`array`,`items`:`int`},`default`:[4]"))
                                + "]"),
                field("e", symbols.formatted("],`default`:`A`")),
                field("day", "[{`type`:`int`,`logicalType`:`date`},`null`],`default`:1"),
                field("misdeclared", "[`string`,`null`],`default`:null"),
                field("bare", "`int`")));

        assertThat(Rows.read(AvroFormat.of(Optional.of(declared)), file, AvroTypes.columns(declared)))
                .containsExactly("x|x|1970-01-01 00:00:00.000001|{'id': 1, 'l': [4]}|A|1970-01-02|NULL|NULL");
    }

    @Test
    void aRecursiveTypeIsRefusedByNameButSkippedOrReadAsDeepAsTheColumnGoes() throws IOException {
        String node = "{`type`:`record`,`name`:`node`,`fields`:[" + ID + "," + field("next", "[`null`,`node`]") + "]}";
        String schema = record(field("list", node) + "," + field("wide", "[`int`,`string`]") + "," + ID);
        byte[] file = write(
                schema,
                "null",
                "{`list`:{`id`:1,`next`:{`node`:{`id`:2,`next`:{`node`:{`id`:3,`next`:null}}}}},`wide`:{`int`:1},`id`:9}");

        assertThat(AvroTypes.columns(schema))
                .extracting(column -> column.type().toString())
                .containsExactly("recursive Avro record node", "uniontype<int,string>", "INTEGER");
        assertThat(Rows.read(PLAIN, file, Rows.columns("list STRUCT(next STRUCT(id INT)), id INT")))
                .containsExactly("{'next': {'id': 2}}|9");
    }

    @Test
    void itemsMayComeInSeveralBlocksWithTheirSizes() throws IOException {
        byte[] file =
                forge(record(field("l", "{`type`:`array`,`items`:`int`}") + "," + ID), 1, -2, 2, 1, 2, 1, 3, 0, 9);

        assertThat(Rows.read(PLAIN, file, Rows.columns("l INT[], id INT"))).containsExactly("[1, 2, 3]|9");
        assertThat(Rows.read(PLAIN, file, Rows.columns("id INT"))).containsExactly("9");
    }

    @Test
    void theLastValueOfAMapsRepeatedKeyWins() throws IOException {
        String value = "{`type`:`record`,`name`:`r`,`fields`:[" + field("x", "[`null`,`int`]") + "]}";
        byte[] file = forge(record(field("m", "{`type`:`map`,`values`:" + value + "}")), 1, 2, 0, 0, 0, 1, 7, 0);

        assertThat(Rows.read(PLAIN, file, Rows.columns("m MAP(VARCHAR, STRUCT(x INT))")))
                .containsExactly("{''={'x': 7}}");
    }

    @Test
    void aFileOfOtherThanRecordsHasOneColumn() throws IOException {
        byte[] file = write("\"long\"", "null", "4");

        assertThat(Rows.read(PLAIN, file, AvroFiles.columns(file))).containsExactly("4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            `null`; INT; 9223372036854775807; 0
            `int`; INT; 2; 1
            `int`; INT; -1; 1
            `int`; INT; 1; 1 1
            `string`; VARCHAR; 1; 2000000000
            `string`; VARCHAR; 1; -1
            [`null`,`int`]; INT; 1; 2
            {`type`:`array`,`items`:`null`}; INT[]; 1; 2000000000 0
            {`type`:`array`,`items`:`null`}; INT[]; 1; 900000 900000 0
            {`type`:`array`,`items`:`int`}; INT[]; 1; -9223372036854775808 0
            {`type`:`map`,`values`:`null`}; MAP(VARCHAR, INT); 1; 1000000
            """)
    void aCountOrLengthThatLiesIsDamage(String avro, String type, long rows, String numbers) throws IOException {
        byte[] file = forge(
                record(field("v", avro)),
                rows,
                Stream.of(numbers.split(" ", -1)).mapToLong(Long::parseLong).toArray());

        for (String columns : List.of("v " + type, "other INT")) {
            assertThatThrownBy(() -> Rows.read(PLAIN, file, Rows.columns(columns)))
                    .hasMessageContaining("damaged");
        }
    }

    @Test
    void schemasThatExpandWithoutEndAreRefusedOrCostNothing() throws IOException {
        String doubling = "`null`";
        for (int level = 0; level < 60; level++) {
            doubling = "{`type`:`record`,`name`:`r%d`,`fields`:[%s,%s]}"
                    .formatted(
                            level, field("a", doubling), field("b", level == 0 ? "`null`" : "`r" + (level - 1) + "`"));
        }
        String vast = record(field("v", doubling) + "," + ID);
        byte[] endless = forge(record(field("self", "`row`") + "," + ID), 1, 1);

        assertThatThrownBy(() -> AvroTypes.columns(vast)).hasMessageContaining("100000 fields");
        assertThat(Rows.read(PLAIN, forge(vast, 1, 7), Rows.columns("id INT"))).containsExactly("7");
        assertThatThrownBy(() -> Rows.read(PLAIN, endless, Rows.columns("id INT")))
                .hasMessageContaining("500 deep");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "zstandard", "bzip2"})
    void theLibrarysCodecsAreReadAndAFileCutAnywhereInABlockIsDamaged(String codec) throws IOException {
        byte[] file = write(record(ID), codec, "{`id`:1}", "{`id`:2}");

        assertThat(Rows.read(PLAIN, file, Rows.columns("id INT"))).containsExactly("1", "2");
        for (int length = write(record(ID), codec, "{`id`:1}").length + 1; length < file.length; length++) {
            byte[] cut = Arrays.copyOf(file, length);
            assertThatThrownBy(() -> Rows.read(PLAIN, cut, List.of())).hasMessageContaining("cut short");
        }
    }

    @Test
    void arraysBetweenRecursiveRecordsCannotExhaustTheStack() throws IOException {
        String arrays = "{`type`:`array`,`items`:".repeat(200) + "`row`" + "}".repeat(200);
        byte[] file = forge(
                record(field("v", arrays) + "," + ID),
                1,
                LongStream.generate(() -> 1).limit(100_000).toArray());

        assertThatThrownBy(() -> Rows.read(PLAIN, file, Rows.columns("id INT"))).hasMessageContaining("500 deep");
    }

    @Test
    void aNumberOfMoreThan64BitsIsDamage() throws IOException {
        String schema = record(field("v", "`long`"));
        byte[] least = AvroTargets.fileOf(schema, HexFormat.of().parseHex("ff".repeat(9) + "01"));
        byte[] beyond = AvroTargets.fileOf(schema, HexFormat.of().parseHex("ff".repeat(9) + "03"));

        assertThat(Rows.read(PLAIN, least, Rows.columns("v BIGINT"))).containsExactly("" + Long.MIN_VALUE);
        assertThatThrownBy(() -> Rows.read(PLAIN, beyond, Rows.columns("v BIGINT")))
                .hasMessageContaining("too long");
    }

    @Test
    void aLongSymbolOrDefaultMakesShortBatches() throws IOException {
        String text = "x".repeat(1 << 19);
        byte[] file = forge(
                record(field("e", "{`type`:`enum`,`name`:`e`,`symbols`:[`" + text + "`]}")), 2048, new long[2048]);
        AvroFormat format = AvroFormat.of(Optional.of(record("{`name`:`d`,`type`:`string`,`default`:`" + text + "`}")));

        assertThat(Rows.batchSizes(format, file, Rows.columns("e VARCHAR")))
                .hasSize(256)
                .containsOnly(8);
        assertThat(Rows.batchSizes(format, file, Rows.columns("d VARCHAR")))
                .hasSize(256)
                .containsOnly(8);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 1})
    void aLongChainOfRecordsIsRefusedThoughAsManySideBySideAreNot(int step) {
        IntFunction<String> schema = link -> record(IntStream.range(0, 8000)
                .mapToObj(index -> field(
                        "f" + index,
                        "{`type`:`record`,`name`:`r%d`,`fields`:[%s]}"
                                .formatted(
                                        index,
                                        field(
                                                "a",
                                                index == 0 || index == 7999
                                                        ? "`int`"
                                                        : "`r" + (link == 0 ? 0 : index + link) + "`"))))
                .collect(Collectors.joining(",")));

        assertThatThrownBy(() -> AvroTypes.columns(schema.apply(step))).hasMessageContaining("20,000,000 types");
        assertThat(AvroTypes.columns(schema.apply(0))).hasSize(8000);
    }

    @Test
    void aSchemaCountsAgainstTheMemoryLimit() throws IOException {
        byte[] file = AvroTargets.fileOf("[" + "{},".repeat(1 << 20) + "{}]", new byte[1]);

        assertThatThrownBy(() -> AvroFiles.columns(file)).hasMessageContaining("memory_limit");
    }

    @ParameterizedTest
    @EnumSource(names = {"DEFLATE", "ZSTANDARD"})
    void aCompressionBombMeetsTheMemoryLimit(AvroCodec codec) throws IOException {
        byte[] file = AvroTargets.fileOf(record(ID), codec, new byte[40 << 20]);

        assertThatThrownBy(() -> Rows.read(PLAIN, file, List.of())).hasMessageContaining("memory_limit");
    }

    @Test
    void aUnionsDefaultIsOfTheFirstBranchThatItMatches() throws IOException {
        AvroFormat format = AvroFormat.of(Optional.of(record("{`name`:`d`,`type`:[`null`,`string`],`default`:`x`}")));

        assertThat(Rows.read(format, forge(record(ID), 1, 7), Rows.columns("d VARCHAR")))
                .containsExactly("x");
    }

    @Test
    void anotherCodecIsRefusedByName() throws IOException {
        byte[] file = new String(write(record(ID), "bzip2"), ISO_8859_1)
                .replace("\nbzip2", "\u0004xz")
                .getBytes(ISO_8859_1);

        assertThatThrownBy(() -> Rows.read(PLAIN, file, List.of())).hasMessageContaining("codec 'xz' is not supported");
    }

    @Test
    void theHeaderIsFoundOnlyIfItIsWhole() throws IOException {
        int length = write(record(ID), "null").length;
        byte[] file = write(record(ID), "null", "{`id`:1}");
        Cuts.AtMarkers cuts = (Cuts.AtMarkers) PLAIN.cuts();

        assertThat(cuts.header(file)).contains(new Cuts.Header(length, 16));
        assertThat(cuts.header(Arrays.copyOf(file, length - 1))).isEmpty();
    }
}
