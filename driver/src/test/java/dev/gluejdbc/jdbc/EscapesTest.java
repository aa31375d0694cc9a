package dev.gluejdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.grammar.EscapeFunctions;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EscapesTest extends ConnectedTest {
    private static final String CASES = """
        {d '2024-02-29'} + 1 | 2024-03-01
        {T '01:02:03'} | 01:02:03
        {ts'2024-02-29 01:02:03.5'} | 2024-02-29 01:02:03.5
        'a_' LIKE 'a!_'{escape '!'} | true
        count(*) FROM {oj range(3) a LEFT OUTER JOIN range(1) b ON a.range = b.range} | 3
        range FROM range(9){limit 1 offset 4} | 4
        {d: 1, fn: {d '2024-02-29'}} | {'d': 1, 'fn': 2024-02-29}
        MAP {t + 1: 2} FROM (SELECT 1 AS t) | {2=2}
        '{d ''😀''}' -- {fn | {d '😀'}
        {fn abs(-1)} + {fn ceiling(0.5)} + {fn floor(1.5)} + {fn sign(7)} + {fn mod(7, 3)} + {fn round(1.26, 1)} | 6.3
        {fn acos(1)} + {fn asin(0)} + {fn atan(0)} + {fn atan2(0, 1)} + {fn sin(0)} + {fn tan(0)} + {fn cos(0)} | 1.0
        {fn degrees({fn pi()})} + {fn radians(0)} + round({fn cot(1)}) + {fn power(2, 3)} + {fn sqrt(4)} | 191.0
        {fn log({fn exp(2)})} + {fn log10(1000)} | 5.0
        {fn truncate(-1.29, 1)} | -1.2
        {fn rand()} < 1 | true
        {fn concat({fn ucase('a')}, {fn lcase({fn char({fn ascii('B')})})})} | Ab
        {fn concat('a', NULL)} IS NULL | true
        [{fn length('é  ')}, {fn char_length('é ')}, {fn character_length('')}, {fn octet_length('é')}] | [1, 2, 0, 2]
        {fn insert('abcdef', 2, 3, 'X')} | aXef
        [{fn locate('b', 'abab')}, {fn locate('b', 'abab', 3)}, {fn locate('c', 'abab', 3)}, {fn position('b' IN 'ab')}] | [2, 4, 0, 2]
        {fn left({fn right({fn replace({fn repeat('ab', 3)}, 'b', 'c')}, 3)}, 2)} | ca
        {fn substring({fn ltrim({fn rtrim(' abc ')})}, 2, 1)} | b
        length({fn space(3)}) | 3
        {fn curdate()} = {fn current_date} AND {fn curtime()} = {fn current_time()} AND {fn now()} = {fn current_timestamp} | true
        [{fn dayofweek(d)}, {fn dayofmonth(d)}, {fn dayofyear(d)}, {fn week(d)}, {fn quarter(d)}] FROM (SELECT DATE '2024-03-03' d) | [1, 3, 63, 9, 1]
        [{fn year(t)}, {fn month(t)}, {fn hour(t)}, {fn minute(t)}, {fn second(t)}, {fn extract(day FROM t)}] FROM (SELECT TIMESTAMP '2024-03-03 04:05:06' t) | [2024, 3, 4, 5, 6, 3]
        [{fn dayname({d '2024-03-03'})}, {fn monthname({d '2024-03-03'})}] | [Sunday, March]
        {fn timestampadd(SQL_TSI_MONTH, 1, {d '2024-01-31'})} | 2024-02-29 00:00:00
        {fn timestampadd(SQL_TSI_FRAC_SECOND, 5000, {d '2024-01-31'})} | 2024-01-31 00:00:00.000005
        {fn timestampdiff(sql_tsi_day, {ts '2024-01-01 23:00:00'}, {ts '2024-01-03 01:00:00'})} | 1
        [{fn database()}, {fn ifnull(NULL, 'x')}, ({fn user()} = current_user)::VARCHAR] | [memory, x, true]
        typeof({fn convert('1', SQL_FLOAT)}) | DOUBLE
        """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = CASES)
    void anEscapeMeansWhatJdbcSays(String selected, String expected) throws SQLException {
        assertThat(row("SELECT " + selected).getString(1)).isEqualTo(expected);
    }

    @Test
    void everyListedFunctionIsAmongTheCases() {
        for (String names : List.of(
                EscapeFunctions.NUMERIC,
                EscapeFunctions.STRING,
                EscapeFunctions.TIME_AND_DATE,
                EscapeFunctions.SYSTEM)) {
            for (String name : names.split(",", -1)) {
                assertThat(CASES).containsPattern("(?i)\\{fn " + name + "\\b");
            }
        }
    }

    @Test
    void parametersKeepTheirPlacesWhenArgumentsMove() throws SQLException {
        PreparedStatement query = connection.prepareStatement("SELECT {fn locate(?, ?, ?)} AS v");
        query.setString(1, "b");
        query.setString(2, "abab");
        query.setInt(3, 3);
        assertThat(query.getParameterMetaData().getParameterCount()).isEqualTo(3);
        assertThat(read(query.executeQuery(), "v")).containsExactly("4");
    }

    @Test
    void aViewKeepsPlainSql() throws SQLException {
        statement.execute("CREATE VIEW v AS SELECT {d '2024-02-29'} AS d");
        assertThat(row("SHOW CREATE VIEW v").getString(1))
                .contains("DATE '2024-02-29'")
                .doesNotContain("{");
        assertThat(connection.nativeSQL("{call truncate_duckdb_logs}").strip())
                .isEqualTo("CALL truncate_duckdb_logs()");
    }

    @Test
    void badEscapesAreSyntaxErrors() throws SQLException {
        assertState("42601", () -> row("SELECT {fn locate('a')}"));
        assertState("42601", () -> row("SELECT {fn timestampadd(1; DROP, 1, now())}"));
        assertState("42601", () -> row("SELECT {d '2024-02-29'"));
        assertState("54000", () -> row("SELECT " + "{fn locate(".repeat(60) + "1" + ", 1, 1)}".repeat(60)));
        assertState("54000", () -> row("SELECT " + "{fn abs(".repeat(100_000) + "1" + ")}".repeat(100_000)));
        statement.setEscapeProcessing(false);
        assertState("42601", () -> statement.execute("SELECT {d '2024-02-29'}"));
    }
}
