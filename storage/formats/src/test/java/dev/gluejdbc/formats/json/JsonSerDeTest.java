package dev.gluejdbc.formats.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.formats.row.RowRequest;
import dev.gluejdbc.formats.row.Rows;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.Type;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In these tests' JSON, a backtick stands for a double quote. */
class JsonSerDeTest {
    private static final JsonSerDe HIVE = JsonSerDe.hive(name -> Optional.empty());
    private static final JsonSerDe FORGIVING = openX("ignore.malformed.json=TRUE");

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            BIGINT; 9007199254740993; 9007199254740993
            INT; `12`; 12
            INT; -12.9; -12
            BIGINT; 1.7E9; 1700000000
            DECIMAL(20,2); 123456789012345678.915; 123456789012345678.92
            DOUBLE; `1e3`; 1000.0
            FLOAT; NaN; nan
            BOOLEAN; `TRUE`; true
            VARCHAR; `caf\\u00e9 \\u20ac\\ud83c\\udf75 é€🍵`; café €🍵 é€🍵
            VARCHAR; `\\ud83c`; �
            VARCHAR; 1.10; 1.10
            VARCHAR; { `B`: [1.10, `🍵`, null], `c`: {} }; {"B":[1.10,"🍵",null],"c":{}}
            VARCHAR; 'single'; single
            BLOB; `AP8=`; \\x00\\xFF
            DATE; 19000; 2022-01-08
            DATE; `2024-02-29T10:00:00Z`; 2024-02-29
            TIMESTAMP; 1700000000; 2023-11-14 22:13:20
            TIMESTAMP; `1700000000123`; 2023-11-14 22:13:20.123
            TIMESTAMP; 1700000000.500001; 2023-11-14 22:13:20.500001
            TIMESTAMP; `2024-07-01T01:30:00.250+02:00`; 2024-06-30 23:30:00.25
            TIMESTAMP; `2024-07-01 01:30:00-0130`; 2024-07-01 03:00:00
            INT[]; 9; [9]
            INT[][]; [[1, null], [], null]; [[1, NULL], [], NULL]
            MAP(INT, INT); {`1`: null, `2`: 2, `01`: 3, `4`: 4}; {1=3, 2=2, 4=4}
            MAP(VARCHAR, INT); {`k`: 1, `K`: 2}; {k=1, K=2}
            STRUCT(townName VARCHAR, n INT); {`TOWNNAME`: `x`, `spare`: [{}]}; {'townName': x, 'n': NULL}
            """)
    void aValueBecomesItsColumnsType(String type, String json, String expected) {
        assertThat(read(openX(), "v " + type, "{`V`:" + json + "}")).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            INT; 2147483648
            INT; ``
            BIGINT; 1e19
            BIGINT; 1e999999999999
            TINYINT; [1]
            DECIMAL(3,1); 100
            BOOLEAN; `yes`
            DATE; `2023-02-29`
            TIMESTAMP; `2024-01-01T00:00:00+2`
            TIMESTAMP; 99999999999999999
            STRUCT(a INT); 1
            """)
    void aValueThatDoesNotFitIsAnErrorUnlessTheTableWantsNull(String type, String json) {
        String file = "{}\r\n\r\n{`v`:" + json + ",`w`:1}";
        String columns = "v " + type + ", w INT";

        assertThatThrownBy(() -> read(FORGIVING, columns, file))
                .hasMessageContainingAll("Line 3", "column \"v\"", "use.null.for.invalid.data");
        assertThat(read(openX("use.null.for.invalid.data=true"), columns, file)).containsExactly("NULL|NULL", "NULL|1");
    }

    @Test
    void theLastOfRepeatedKeysWins() {
        assertThat(read(
                        HIVE,
                        "a INT, s STRUCT(x INT, y INT), l INT[]",
                        "{`a`:null,`A`:2,`s`:{`x`:1},`s`:{`y`:2},`l`:[1,2],`l`:[3]}{`a`:1,`a`:null}"))
                .containsExactly("2|{'x': NULL, 'y': 2}|[3]", "NULL|NULL|NULL");
    }

    @Test
    void aLargeMapKeepsEachKeyOnce() {
        String entries = IntStream.range(0, 300)
                .mapToObj(number -> "`%d`:%d".formatted(number % 100, number))
                .collect(Collectors.joining(","));
        String expected = IntStream.range(0, 100)
                .mapToObj(key -> key + "=" + (key + 200))
                .collect(Collectors.joining(", ", "{", "}"));

        assertThat(read(HIVE, "m MAP(VARCHAR, INT)", ("{`m`:{" + entries + "}}").repeat(2)))
                .containsExactly(expected, expected);
    }

    @Test
    void keysAreMappedAtAnyDepthAndTwoColumnsMayShareOne() {
        JsonSerDe format =
                openX("mapping.ts=@Time", "mapping.copy=@time", "mapping.kind=device-type", "dots.in.keys=true");

        assertThat(read(
                        format,
                        "ts VARCHAR, copy INT, a_b INT, s STRUCT(kind INT)",
                        "{`@TIME`:5,`ts`:6,`a.b`:1,`s`:{`device-type`:2}}"))
                .containsExactly("5|5|1|{'kind': 2}");
    }

    @Test
    void caseCountsIfTheTableSaysSo() {
        assertThat(read(
                        openX("case.insensitive=false", "mapping.upper=ID"),
                        "id INT, upper INT, b INT",
                        "{`ID`:1,`id`:2,`Id`:3,`B`:4}"))
                .containsExactly("2|1|NULL");
    }

    @Test
    void hivesSerDeTakesNumberedKeysAndTheBytesOfText() {
        assertThat(read(HIVE, "a INT, b BLOB", "{`_col1`:`AP8=`,`_col0`:1,`_col2`:3}"))
                .containsExactly("1|AP8=");
    }

    @Test
    void timestampFormatsComeFirst() {
        assertThat(read(
                        openX("timestamp.formats=dd/MM/yyyy HH:mm,millis"),
                        "t TIMESTAMP",
                        "{`t`:`02/01/2024 03:04`}{`t`:1000}"))
                .containsExactly("2024-01-02 03:04:00", "1970-01-01 00:00:01");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{`a`:2,`b`:`tor",
                "{`a`:2,`b`:",
                "{`a`:2,",
                "{`a",
                "{",
                "{`x`:[{`y`:1}",
                "}",
                "tru",
                "12",
                "`text`",
                "[1]",
                "{`a`:2 `b`:1}"
            })
    void aBrokenLineTakesNoOtherWithIt(String broken) {
        for (String end : List.of("\n", "\r\n", "\r")) {
            String file = String.join(end, "{`a`:1}", broken, "{`a`:3}", broken);

            assertThat(read(FORGIVING, "a INT, b VARCHAR", file))
                    .containsExactly("1|NULL", "NULL|NULL", "3|NULL", "NULL|NULL");
            assertThatThrownBy(() -> read(openX(), "a INT, b VARCHAR", file))
                    .hasMessageStartingWith("The JSON on line 2 ");
        }
    }

    @Test
    void anOuterArrayIsStrippedOnRequestAndOtherwiseTheErrorSaysHow() {
        String file = "[{`a`:1},{`a`:2}]\n{`a`:3}\n[]\n[\n {`a`:4},\n {`a`:5}\n]";

        assertThat(read(openX("strip.outer.array=true"), "a INT", file)).containsExactly("1", "2", "3", "4", "5");
        assertThatThrownBy(() -> read(openX("strip.outer.array=true"), "a INT", "[{`a`:1},"))
                .hasMessageContaining("inside its outer array");
        assertThatThrownBy(() -> read(openX(), "a INT", file)).hasMessageContaining("strip.outer.array");
    }

    @Test
    void onlyAFileThatGoesOnCouldBePrettyPrinted() {
        assertThatThrownBy(() -> read(openX(), "a INT", "{\n`a`:1}")).hasMessageContaining("pretty-printed");
        assertThatThrownBy(() -> read(openX(), "a INT", "{`a`:1}\n{`a`:"))
                .hasMessageContaining("damaged: it ends inside the JSON value that starts on line 2");
    }

    @Test
    void aCommaAtTheEndOfALineIsIgnoredWhereverTheBuffersEnd() {
        for (int edge : List.of(8000, 65_536)) {
            for (int length = edge - 18; length < edge - 4; length++) {
                String text = "x".repeat(length) + ",,,";

                assertThat(read(HIVE, "a VARCHAR", "{`a`:`" + text + "`},\r\n{`a`:`,`},"))
                        .containsExactly(text, ",");
            }
        }
    }

    @Test
    void strayTextAfterAnObjectIsNoRow() {
        assertThat(read(FORGIVING, "a INT", "{`a`:1};\n{`a`:2}{`a`:\n;\n{`a`:3}]"))
                .containsExactly("1", "2", "NULL", "NULL", "3");
    }

    @Test
    void aFileWithNoLineEndsIsReadInBatches() {
        String file = IntStream.range(0, 20_000)
                .mapToObj(id -> "{`id`:" + id + ",`m`:`}{`}")
                .collect(Collectors.joining());

        assertThat(read(HIVE, "id INT", file))
                .isEqualTo(
                        IntStream.range(0, 20_000).mapToObj(Integer::toString).toList());
    }

    @Test
    void theMarkHeaderFooterAndBlankLinesAreNoRows() {
        JsonSerDe format = openX("skip.header.line.count=2", "skip.footer.line.count=1");

        assertThat(read(HIVE, "a INT", "\uFEFF{`a`:1}\n \n\n{`a`:2}")).containsExactly("1", "2");
        assertThat(read(format, "a INT", "title\n\n{`a`:1}\ntotal\n")).containsExactly("1");
        assertThatThrownBy(() -> read(format, "a INT", "title\n\n{`a`:1}\n?\ntotal"))
                .hasMessageContaining("line 4");
    }

    @Test
    void anEncodingIsHonoured() {
        assertThat(Rows.read(
                        openX("serialization.encoding=ISO-8859-1"),
                        "{\"a\":\"é\"}".getBytes(ISO_8859_1),
                        Rows.columns("a VARCHAR")))
                .containsExactly("é");
    }

    @Test
    void whatTheQueryDoesNotReadIsNotConverted() {
        byte[] file = "{\"a\":\"bad\",\"l\":[{\"x\":\"bad\",\"y\":1},null]}".getBytes(UTF_8);
        Type used = Rows.columns("l STRUCT(y INT)[]").get(0).type();

        assertThat(Rows.read(
                        HIVE,
                        file,
                        Rows.columns("a INT, l STRUCT(x INT, y INT)[]"),
                        List.of(1),
                        Map.of(1, used),
                        RowRequest.Part.WHOLE))
                .containsExactly("[{'x': NULL, 'y': 1}, NULL]");
    }

    @Test
    void aPartCountsLinesFromItsFirst() {
        assertThatThrownBy(() -> Rows.read(
                        HIVE,
                        "{}\n{]".getBytes(UTF_8),
                        List.of(),
                        List.of(),
                        Map.of(),
                        new RowRequest.Part(false, false, 40)))
                .hasMessageContaining("line 41");
    }

    @Test
    void whatIsPastALimitIsRefusedEvenInAForgivingTable() {
        assertThatThrownBy(() -> read(FORGIVING, "a INT", "{`x`:" + "[".repeat(501)))
                .hasMessageContainingAll("Line 1", "depth", "500");
        assertThatThrownBy(() -> read(FORGIVING, "a DOUBLE", "{`a`:" + "1".repeat(1001) + "}"))
                .hasMessageContaining("1000");
    }

    @Test
    void aShortLineThatMakesVastVectorsMeetsTheMemoryLimit() {
        String members = IntStream.range(0, 300)
                .mapToObj(member -> "m" + member + " INT")
                .collect(Collectors.joining(","));

        assertThatThrownBy(() ->
                        read(HIVE, "l STRUCT(" + members + ")[]", "{`l`:[" + "null,".repeat(1_000_000) + "null]}"))
                .isInstanceOfSatisfying(
                        QueryException.class,
                        failure -> assertThat(failure.state()).isEqualTo(SqlState.OUT_OF_MEMORY));
    }

    @Test
    void aDamagedFileIsReadOrRefused() {
        byte[] file =
                ("{`i`:12,`d`:1.5e3,`t`:`2024-01-02T03:04:05.6+01:00`,`s`:`é\\u00e9🍵`,`l`:[{`x`:1,`y`:[true]}],`m`:{`1`:{`a`:2},`2`:null},`o`:{`p`:[]}}\n")
                        .repeat(3)
                        .replace('`', '"')
                        .getBytes(UTF_8);
        List<Field> columns = Rows.columns(
                "i INT, d DECIMAL(20,2), t TIMESTAMP, s VARCHAR, l STRUCT(x BIGINT, y BOOLEAN[])[], m MAP(INT, VARCHAR)");
        JsonSerDe careless = openX("ignore.malformed.json=true", "use.null.for.invalid.data=true");

        assertThat(Rows.mutate(file, 500, damaged -> Rows.read(HIVE, damaged, columns)))
                .isPositive();
        assertThat(Rows.mutate(file, 500, damaged -> Rows.read(careless, damaged, columns)))
                .isZero();
    }

    static JsonSerDe openX(String... settings) {
        Map<String, String> byName = Stream.of(settings)
                .map(setting -> setting.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        return JsonSerDe.openX(name -> Optional.ofNullable(byName.get(name)));
    }

    private static List<String> read(JsonSerDe format, String columns, String json) {
        return Rows.read(format, json.replace('`', '"').getBytes(UTF_8), Rows.columns(columns));
    }

    @Test
    void keysThatAreSkippedStillCountAgainstTheMemoryLimit() {
        JsonSerDe serDe = JsonSerDe.openX(name -> Optional.empty());
        Function<IntUnaryOperator, byte[]> file = key -> IntStream.range(0, 500)
                .mapToObj(row -> "{\"x\":{\"" + key.applyAsInt(row) + "k".repeat(40_000) + "\":1}}\n")
                .collect(Collectors.joining())
                .getBytes(StandardCharsets.UTF_8);

        assertThat(Rows.read(serDe, file.apply(row -> 0), Rows.columns("a INT")))
                .hasSize(500);
        assertThatThrownBy(() -> Rows.read(serDe, file.apply(row -> row), Rows.columns("a INT")))
                .hasMessageContaining("memory_limit");
    }
}
