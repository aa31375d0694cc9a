package dev.gluejdbc.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Comparison.Operator;
import dev.gluejdbc.expression.IsNull;
import dev.gluejdbc.expression.Not;
import dev.gluejdbc.formats.parquet.HandmadeFile.Layout;
import dev.gluejdbc.type.Items;
import java.io.IOException;
import java.util.Collections;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NestedLayoutsTest {
    private static final String PAIRS = "repeated group c { required int32 a; required int32 b; }";

    /** The expected values follow the format's rules of backward compatibility. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            optional group c (LIST) { repeated group list { optional int32 element; } } \
                | 0:3=1 1:2 1:3=2 0:0 0:1 0:3=3 | [1, NULL, 2]; null; []; [3]
            optional group c (LIST) { repeated group bag { optional int32 array; } } | 0:3=1 1:2 | [1, NULL]
            required group c (LIST) { repeated group list { required int32 item; } } | 0:0 0:1=1 1:1=2 | []; [1, 2]
            optional group c (LIST) { repeated int32 element; } | 0:2=1 1:2=2 0:0 0:1 | [1, 2]; null; []
            optional group c (LIST) { repeated group array { required int32 a; } } | 0:2=1 | [{'a': 1}]
            optional group c (LIST) { repeated group c_tuple { required int32 a; } } | 0:2=1 | [{'a': 1}]
            optional group c (LIST) { repeated group e { required int32 a; optional int32 b; } } \
                | 0:2=1 1:2=2 0:1 / 0:2 1:3=4 0:1 | [{'a': 1, 'b': NULL}, {'a': 2, 'b': 4}]; []
            optional group c (LIST) { repeated group e { repeated int32 a; } } | 0:3=1 2:3=2 | [{'a': [1, 2]}]
            optional group c (LIST) { repeated group array (LIST) { repeated int32 array; } } \
                | 0:3=1 2:3=2 1:2 1:3=3 0:1 | [[1, 2], [], [3]]; []
            repeated int32 c; | 0:1=1 1:1=2 0:0 | [1, 2]; []
            optional group c { repeated group g { repeated int32 a; } } \
                | 0:0 0:1 0:2 1:3=5 | null; {'g': []}; {'g': [{'a': []}, {'a': [5]}]}
            required group c { required group s { required int32 a; } } | 0:0=1 0:0=2 | {'s': {'a': 1}}; {'s': {'a': 2}}
            optional group c (MAP) { repeated group key_value { required int32 key; optional int32 value; } } \
                | 0:2=1 1:2=2 0:1 0:0 / 0:3=5 1:2 0:1 0:0 | {1=5, 2=NULL}; {}; null
            optional group c (MAP) { repeated group map (MAP_KEY_VALUE) { optional int32 k; required int32 v; } } \
                | 0:3=1 / 0:2=5 | {1=5}
            optional group c (MAP_KEY_VALUE) { repeated group map { required int32 k; required int32 v; } } \
                | 0:2=1 / 0:2=5 | {1=5}
            optional group c { repeated group map (MAP_KEY_VALUE) { required int32 k; required int32 v; } } \
                | 0:2=1 / 0:2=5 | {1=5}
            optional group c (MAP) { repeated group key_value { required int32 key; } } | 0:2=1 1:2=2 | [1, 2]
            """)
    void everyShapeReadsWhereverItsPagesEnd(String schema, String leaves, String expected) throws IOException {
        for (Layout layout : Layout.values()) {
            for (int pageEntries : new int[] {1, 2, 3, 100}) {
                assertThat(text(new TestScan(new LevelledFile(layout, pageEntries).build(schema, leaves))))
                        .as("%s in pages of %d", layout, pageEntries)
                        .isEqualTo(expected);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 7, 50})
    void anyRowCanBePickedFromListsThatSpanPages(int pageEntries) throws IOException {
        String lists = IntStream.range(0, 12)
                .mapToObj(row -> row == 0 ? "0:0" : "0:1=" + row + (" 1:1=" + row).repeat(row - 1))
                .collect(Collectors.joining(" "));
        String numbers = IntStream.range(0, 12).mapToObj(row -> "0:0=" + row).collect(Collectors.joining(" "));
        byte[] file = new LevelledFile(Layout.FIRST_VERSION, pageEntries)
                .build("repeated int32 c; required int32 n;", lists + "/" + numbers);

        for (long row = 0; row < 12; row++) {
            Items list = new Items(Collections.nCopies((int) row, row));
            assertThat(new TestScan(file).where("n", Operator.EQUAL, row).values())
                    .containsExactly(list);
            TestScan others = new TestScan(file);
            assertThat(others.where("n", Operator.NOT_EQUAL, row)
                            .where(new Not(new IsNull(others.column("c"))))
                            .rows())
                    .hasSize(11)
                    .allMatch(found -> found.get(0)
                            .equals(new Items(Collections.nCopies(((Long) found.get(1)).intValue(), found.get(1)))));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0:1=1 1:1=2       / 0:1=1             | disagree
            0:1=1             / 0:1=1 1:1=2       | disagree
            1:1=1 0:1=2       / 0:1=1             | middle of a list
            0:0 1:1=2         / 0:0 1:1=2         | further elements
            0:1=1 1:0         / 0:1=1 1:0         | further elements
            0:1=1 0:1=2       / 0:1=1             | as many rows
            0:1=1 1:1=2       / 0:1=1 0:1=2       | as many rows
            """)
    void leavesThatContradictEachOtherAreCorrupt(String leaves, String fault) throws IOException {
        byte[] file = new LevelledFile(Layout.FIRST_VERSION, 9).build(PAIRS, leaves);

        assertThatThrownBy(() -> new TestScan(file).rows())
                .hasFieldOrPropertyWithValue("state", SqlState.CORRUPT_DATA)
                .hasMessageContainingAll(fault, TestScan.NAME);
    }

    @Test
    void aNullKeyIsCorrupt() throws IOException {
        byte[] file = new LevelledFile(Layout.FIRST_VERSION, 9)
                .build(
                        "required group c (MAP) { repeated group map { optional int32 k; required int32 v; } }",
                        "0:1 / 0:1=5");

        assertThatThrownBy(() -> new TestScan(file).rows()).hasMessageContainingAll("NULL key", TestScan.NAME);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 50})
    void theLastValueOfARepeatedKeyWins(int pageEntries) throws IOException {
        byte[] file = new LevelledFile(Layout.FIRST_VERSION, pageEntries)
                .build(
                        "required group c (MAP) { repeated group map { required int32 k; optional int32 v; } }",
                        "0:1=1 1:1=2 1:1=1 1:1=2 0:0 0:1=1 1:1=3 / 0:2=5 1:2=6 1:2=7 1:1 0:0 0:2=8 1:2=9");

        assertThat(text(new TestScan(file))).isEqualTo("{1=7, 2=NULL}; {}; {1=8, 3=9}");
    }

    @Test
    void depthHasALimit() throws IOException {
        assertThat(new TestScan(structsOfDepth(100)).rows()).hasSize(1);
        assertThatThrownBy(() -> new TestScan(structsOfDepth(121)))
                .hasFieldOrPropertyWithValue("state", SqlState.LIMIT_EXCEEDED)
                .hasMessageContainingAll("120", TestScan.NAME);
    }

    @Test
    void anyFlippedByteOfRowsThatSpanPagesIsExplainedOrLosesNoRows() throws IOException {
        for (Layout layout : Layout.values()) {
            byte[] file = new LevelledFile(layout, 3)
                    .build(
                            "optional group c { repeated group g { repeated int32 a; optional int32 b; } }",
                            "0:3=1 2:3=2 2:3=3 2:3=4 1:2 0:0 0:1 0:3=5 / 0:3=1 1:2 0:0 0:1 0:3=2");
            DamagedFilesTest.assertFlipsAreExplained(file, 4, 1);
        }
    }

    private static byte[] structsOfDepth(int depth) throws IOException {
        return new LevelledFile(Layout.FIRST_VERSION, 1)
                .build(
                        "optional group s { ".repeat(depth - 1) + "optional int32 a;" + " }".repeat(depth - 1),
                        "0:" + depth + "=1");
    }

    private static String text(TestScan scan) {
        return scan.text().stream().map(row -> row.get(0)).collect(Collectors.joining("; "));
    }
}
