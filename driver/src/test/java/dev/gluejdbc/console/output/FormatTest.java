package dev.gluejdbc.console.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.GlueDriver;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.stream.IntStream;
import org.jline.utils.WCWidth;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FormatTest {
    @AutoClose
    private Connection connection;

    @BeforeEach
    void connect() throws SQLException {
        connection = new GlueDriver().connect("jdbc:glue:memory", new Properties());
    }

    @Test
    void csvQuotesWhatNeedsItAndTellsNullFromEmpty() throws Exception {
        assertThat(print(Format.CSV, "SELECT 1 AS \"a,b\", '' e, NULL n, 'x\"y' q, E'1\\r\\n2' l, ' s' s, [1, 2] AS i"))
                .isEqualTo("\"a,b\",e,n,q,l,s,i\n1,\"\",,\"x\"\"y\",\"1\r\n2\",\" s\",\"[1, 2]\"\n");
    }

    @Test
    void jsonKeepsTypesDigitsAndNesting() throws Exception {
        assertThat(print(Format.JSONL, """
                        SELECT 9007199254740993 a, -0.5::DECIMAL(2, 2) a, 'nan'::DOUBLE a_1, true b, NULL::INT[] n,
                            E'"\\n' s, {'d': DATE '2020-01-02', 'm': MAP {'k': ['-inf'::DOUBLE, NULL]}} x,
                            E'{"a":\\n 1.10}'::JSON j
                        """)).isEqualTo("""
                        {"a":9007199254740993,"a_2":-0.50,"a_1":"NaN","b":true,"n":null,"s":"\\"\\n",\
                        "x":{"d":"2020-01-02","m":{"k":["-Infinity",null]}},"j":{"a":1.10}}
                        """);
        assertThat(print(Format.JSON, "FROM range(2) t(n)")).isEqualTo("[{\"n\":0},\n{\"n\":1}]\n");
        assertThat(print(Format.JSON, "FROM range(0)")).isEqualTo("[]\n");
    }

    @Test
    void markdownShowsMarkupAsText() throws Exception {
        assertThat(print(Format.MARKDOWN, "SELECT 1 AS sale_id, E'a|b\\n<i>_c_ \\\\' AS \"*\""))
                .isEqualTo("| sale_id | \\* |\n| --: | --- |\n| 1 | a\\|b<br>\\<i>\\_c\\_ \\\\ |\n\n");
    }

    @Test
    void aBoxWrapsAndCutsTextButNotNumbers() throws Exception {
        assertThat(print(Format.BOX, 41, """
                        FROM (VALUES (1234567890123456, '東京é😀'), (NULL, repeat('words and ', 20))) AS t(n, text)
                        """)).isEqualToNormalizingNewlines("""
                        ┌──────────────────┬───────────────────┐
                        │                n │ text              │
                        │           bigint │ varchar           │
                        ├──────────────────┼───────────────────┤
                        │ 1234567890123456 │ 東京é😀           │
                        │             NULL │ words and words   │
                        │                  │ and words and     │
                        │                  │ words and words   │
                        │                  │ and words and …   │
                        └──────────────────┴───────────────────┘
                        (2 rows; long values cut; .mode line\s
                        shows them all)
                        """);
    }

    @Test
    void aBoxFitsEveryWidthByJLinesMeasure() throws Exception {
        String query = """
                SELECT range AS "日本語の見出し", repeat('漢e\u0301✅', 40) AS a, E'\\t\\n' AS b, now() AS c,
                    1e37::HUGEINT AS d, range(50) AS e, {'x': 'y'} AS f FROM range(2)""";
        for (int columns = 20; columns < 200; columns += 7) {
            var widths = print(Format.BOX, columns, query)
                    .lines()
                    .filter(line -> line.matches("[┌│├└].*"))
                    .map(line -> line.codePoints().map(WCWidth::wcwidth).sum())
                    .distinct()
                    .toList();
            assertThat(widths).hasSize(1);
            assertThat(widths.get(0)).isLessThan(columns);
        }
    }

    @Test
    void aBoxLeavesOutMiddleColumnsAndSaysSo() throws Exception {
        String columns = String.join(
                ", ", IntStream.range(0, 30).mapToObj(n -> n + " AS c" + n).toList());
        assertThat(print(Format.BOX, "SELECT " + columns + " FROM range(2)"))
                .contains(" c0 │", "│ … │", " c29 │", "7 of 30 columns")
                .doesNotContain("c15");
        assertThat(print(Format.BOX, "SELECT " + columns)).contains("c15 = 15");
    }

    @Test
    void aBoxStartsAgainWhenLaterRowsNeedMoreRoom() throws Exception {
        String box = print(Format.BOX, "SELECT if(range < 1500, 1, 123456789012) AS n FROM range(2500)");
        assertThat(box.lines().filter(line -> line.startsWith("┌"))).hasSize(2);
        assertThat(box.lines().filter("│ 123456789012 │"::equals)).hasSize(1000);
        assertThat(box).contains("(2500 rows)");
    }

    @Test
    void aPlanIsShownWithoutABox() throws Exception {
        assertThat(print(Format.BOX, "EXPLAIN FROM range(3)")).contains("range").doesNotContain("explain_");
    }

    @ParameterizedTest
    @EnumSource
    void dataCannotSteerTheTerminal(Format format) throws Exception {
        assertThat(print(format, 80, "SELECT chr(27) || '[2J' || chr(155) AS \"\033\""))
                .contains("2J")
                .doesNotContain("\033", "\u009B");
    }

    @ParameterizedTest
    @EnumSource
    void anEndlessResultStreamsUntilItsReaderLeaves(Format format) throws Exception {
        StringWriter text = new StringWriter();
        try (Statement statement = connection.createStatement()) {
            Rows rows = new Rows(statement.executeQuery("FROM range(1000000000000)"), Long.MAX_VALUE, () -> {
                if (text.toString().contains("1234")) {
                    throw new IOException("closed");
                }
            });
            assertThatThrownBy(() -> format.print(rows, new PrintWriter(text), Screen.NONE))
                    .hasMessage("closed");
        }
    }

    private String print(Format format, String query) throws SQLException, IOException {
        return print(format, new Screen(false, () -> 80, true, false), query);
    }

    private String print(Format format, int columns, String query) throws SQLException, IOException {
        return print(format, new Screen(true, () -> columns, true, false), query);
    }

    private String print(Format format, Screen screen, String query) throws SQLException, IOException {
        StringWriter text = new StringWriter();
        try (Statement statement = connection.createStatement()) {
            format.print(new Rows(statement.executeQuery(query), Long.MAX_VALUE, text), new PrintWriter(text), screen);
        }
        return text.toString();
    }
}
