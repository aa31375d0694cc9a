package dev.gluejdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ParametersTest extends ConnectedTest {
    private static final String TABLE = "CREATE TABLE t (i INTEGER, s VARCHAR, d DATE, x DECIMAL(10,2))";

    static Stream<Arguments> javaValues() {
        return Stream.of(
                arguments(true, "BOOLEAN true"),
                arguments((byte) -1, "TINYINT -1"),
                arguments((short) 2, "SMALLINT 2"),
                arguments(3, "INTEGER 3"),
                arguments(Long.MIN_VALUE, "BIGINT -9223372036854775808"),
                arguments(0.1f, "FLOAT 0.1"),
                arguments(Double.NaN, "DOUBLE nan"),
                arguments(BigInteger.TWO.pow(100), "HUGEINT 1267650600228229401496703205376"),
                arguments(new BigDecimal("-12.50"), "DECIMAL(4,2) -12.50"),
                arguments(new BigDecimal("1e3"), "DECIMAL(4,0) 1000"),
                arguments(new BigDecimal("9." + "9".repeat(40)), "DOUBLE 10.0"),
                arguments(new BigDecimal("1e-50"), "DOUBLE 1e-50"),
                arguments(new BigDecimal("1e50"), "DOUBLE 1e+50"),
                arguments("it's; -- {d '1'} ?", "VARCHAR it's; -- {d '1'} ?"),
                arguments(new byte[] {0, 'a'}, "BLOB \\x00a"),
                arguments(new UUID(1, 2), "UUID 00000000-0000-0001-0000-000000000002"),
                arguments(Date.valueOf("1500-01-31"), "DATE 1500-01-31"),
                arguments(Time.valueOf("23:59:58"), "TIME 23:59:58"),
                arguments(Timestamp.valueOf("2024-02-29 01:02:03.456789"), "TIMESTAMP 2024-02-29 01:02:03.456789"),
                arguments(LocalDate.of(2024, 2, 29), "DATE 2024-02-29"),
                arguments(LocalTime.NOON, "TIME 12:00:00"),
                arguments(
                        OffsetDateTime.parse("2024-02-29T01:00+02:00"),
                        "TIMESTAMP WITH TIME ZONE 2024-02-28 23:00:00+00"),
                arguments(Duration.ofMillis(-1500), "INTERVAL -00:00:01.5"),
                arguments(Period.of(1, 2, 3), "INTERVAL 1 year 2 months 3 days"),
                arguments(new int[] {1, 2}, "INTEGER[] [1, 2]"),
                arguments(Arrays.asList(1, null, 3L), "BIGINT[] [1, NULL, 3]"),
                arguments(List.of(List.of("a"), List.of()), "VARCHAR[][] [[a], []]"),
                arguments(Map.of("k", 1), "MAP(VARCHAR, INTEGER) {k=1}"),
                arguments(new TreeMap<>(Map.of("a", 1, "b", "x")), "STRUCT(a INTEGER, b VARCHAR) {'a': 1, 'b': x}"));
    }

    @ParameterizedTest
    @MethodSource("javaValues")
    void eachJavaValueHasItsSqlType(Object value, String expected) throws SQLException {
        assertThat(text("SELECT typeof($1) || ' ' || $1::VARCHAR", value)).isEqualTo(expected);
    }

    @Test
    void parametersCountInTheOrderOfTheText() throws SQLException {
        assertThat(text("FROM (SELECT ? AS a) SELECT a || ? || '?' /* ? */ LIMIT ?", "x", "y", 1))
                .isEqualTo("xy?");
        assertThat(text("SELECT $2 || $1 || ?2 || ?", "a", "b", "c")).isEqualTo("babc");
        assertThat(text("SELECT $left || $right || $LEFT", "a", "b")).isEqualTo("aba");
    }

    @Test
    void aScriptSharesOneNumbering() throws SQLException {
        assertThat(text("CREATE TABLE u AS SELECT ? AS a; SELECT a + ? FROM u", 1, 2))
                .isEqualTo("3");
    }

    @Test
    void aStringAdaptsAsALiteralDoes() throws SQLException {
        assertThat(text("SELECT DATE '2024-02-29' < ?", "2024-3-1")).isEqualTo("true");
        assertThat(text("SELECT count(*) FROM range(?) WHERE range = ANY(?)", 5, List.of(1, 4, 9)))
                .isEqualTo("2");
    }

    @Test
    void aMissingValueRunsNothing() throws SQLException {
        PreparedStatement script = connection.prepareStatement(TABLE + "; SELECT ?, ?");
        script.setInt(1, 1);
        assertState("07001", script::execute).hasMessageContaining("Parameter 2");
        assertState("07001", () -> statement.execute("SELECT ?"));
        assertState("07009", () -> script.setInt(3, 1));
        assertState("42P01", () -> statement.execute("FROM t"));
    }

    @Test
    void aRefusedValueDoesNotLeaveTheOldOne() throws SQLException {
        PreparedStatement query = prepare("SELECT ?", 1);
        assertState("22018", () -> query.setObject(1, new Object()));
        assertState("07001", query::execute);
        List<Object> endless = new ArrayList<>();
        endless.add(endless);
        assertState("54000", () -> query.setObject(1, endless));
    }

    @Test
    void placesThatWouldIgnoreOrKeepAValueAreRefused() {
        assertState("42601", () -> text("FROM range(2) ORDER BY ?", "range"));
        assertState("0A000", () -> connection.prepareStatement("CREATE VIEW v AS SELECT ?"));
    }

    @Test
    void valuesAreCopiedAndStayUntilCleared() throws SQLException {
        byte[] bytes = {'a'};
        PreparedStatement query = prepare("SELECT ? AS v", (Object) bytes);
        bytes[0] = 'b';
        assertThat(read(query.executeQuery(), "v")).containsExactly("a");
        assertThat(read(query.executeQuery(), "v")).containsExactly("a");
        query.clearParameters();
        assertState("07001", query::executeQuery);
    }

    @Test
    void aNullOfAnyDeclaredTypeFitsAnyColumn() throws SQLException {
        statement.execute(TABLE);
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?)");
        insert.setNull(1, Types.CLOB);
        insert.setNull(2, Types.BIT);
        insert.setNull(3, Types.INTEGER);
        insert.setObject(4, null, Types.OTHER);
        assertThat(insert.executeUpdate()).isEqualTo(1);
        assertThat(read(statement.executeQuery("FROM t"), "i", "s", "d", "x")).containsExactly("null null null null");
    }

    @Test
    void aTargetTypeConverts() throws SQLException {
        PreparedStatement query = connection.prepareStatement("SELECT typeof($1) || ' ' || $1 AS v");
        query.setObject(1, "2024-02-29", JDBCType.DATE);
        assertThat(read(query.executeQuery(), "v")).containsExactly("DATE 2024-02-29");
        query.setObject(1, 1.005, Types.NUMERIC, 2);
        assertThat(read(query.executeQuery(), "v")).containsExactly("DECIMAL(38,2) 1.01");
        assertState("22018", () -> query.setObject(1, "many", Types.INTEGER));
    }

    @Test
    void aTimestampIsAReadingOrAnInstantAsItsColumnIs() throws SQLException {
        statement.execute("CREATE TABLE u (wall TIMESTAMP, instant TIMESTAMPTZ, fine TIMESTAMP_NS)");
        Timestamp moment = Timestamp.from(Instant.parse("2024-02-29T00:00:00.123456789Z"));
        PreparedStatement insert = connection.prepareStatement("INSERT INTO u VALUES ($1, $1, $1)");
        insert.setTimestamp(1, moment, Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo")));
        insert.execute();
        assertThat(read(statement.executeQuery("FROM u"), "wall", "instant", "fine"))
                .containsExactly(
                        "2024-02-29 09:00:00.123456 2024-02-29 00:00:00.123456+00 2024-02-29 09:00:00.123456789");
        assertThat(text(
                        "SELECT count(*) FROM u WHERE wall = $1 AND fine = $1",
                        LocalDateTime.parse("2024-02-29T09:00:00.123456789")))
                .isEqualTo("1");
    }

    @Test
    void streamsAndLargeObjectsAreRead() throws Exception {
        Blob blob = connection.createBlob();
        blob.setBinaryStream(1).write(new byte[] {'a', -1});
        Clob clob = connection.createClob();
        clob.setString(1, "héllo");
        PreparedStatement query = prepare("SELECT ? AS a, ? AS b, ? AS c, ? AS d", blob, clob);
        query.setCharacterStream(3, new StringReader("abc"), 2);
        query.setBinaryStream(4, new ByteArrayInputStream(new byte[] {'z'}));
        assertThat(read(query.executeQuery(), "a", "b", "c", "d")).containsExactly("a\\xFF héllo ab z");
        assertState("22023", () -> query.setCharacterStream(3, new StringReader("abc"), 4));
    }

    @Test
    void arraysAndStructsGoInAsTheyComeOut() throws SQLException {
        assertThat(text(
                        "SELECT typeof($1) || $1::VARCHAR",
                        connection.createArrayOf("date", new Object[] {"2024-1-2", null})))
                .isEqualTo("DATE[][2024-01-02, NULL]");
        assertThat(text("SELECT ?::VARCHAR", connection.createArrayOf("numeric", new Object[] {new BigDecimal("1.23456")
                })))
                .isEqualTo("[1.23456]");
        assertThat(text("SELECT (?).b", connection.createStruct("STRUCT(a INT, b TEXT)", new Object[] {1, "x"})))
                .isEqualTo("x");
        assertThat(text("SELECT ? = {a: [1]}", row("SELECT {a: [1]}").getObject(1)))
                .isEqualTo("true");
        assertThat(text("SELECT (?::STRUCT(a INT, b INT)).b", Map.of("b", 2, "a", 1)))
                .isEqualTo("2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        INSERT INTO t (x, d) VALUES (?, ?) | DECIMAL(10,2) DATE
        FROM t WHERE d > ? AND x BETWEEN ? AND ? AND s LIKE ? | DATE DECIMAL(10,2) DECIMAL(10,2) VARCHAR
        FROM t WHERE i IN (?, ?) AND ? LIMIT ? OFFSET ? | INTEGER INTEGER BOOLEAN BIGINT BIGINT
        SELECT upper(?), CAST(? AS DATE), i + ?, coalesce(?, x), x * ? FROM t | VARCHAR DATE INTEGER DECIMAL(10,2) DECIMAL(10,2)
        SELECT ? | VARCHAR
        """)
    void aParameterHasTheTypeOfItsPlace(String sql, String expected) throws SQLException {
        statement.execute(TABLE);
        ParameterMetaData parameters = connection.prepareStatement(sql).getParameterMetaData();
        List<String> types = new ArrayList<>();
        for (int index = 1; index <= parameters.getParameterCount(); index++) {
            types.add(parameters.getParameterTypeName(index));
        }
        assertThat(String.join(" ", types)).isEqualTo(expected);
    }

    @Test
    void columnsAreKnownBeforeTheValues() throws SQLException {
        statement.execute(TABLE);
        ResultSetMetaData columns = connection
                .prepareStatement("SELECT d, i + ? FROM t WHERE s = ? LIMIT ?")
                .getMetaData();
        assertThat(columns.getColumnType(1)).isEqualTo(Types.DATE);
        assertThat(columns.getColumnLabel(2)).isEqualTo("(i + $1)");
        assertThat(columns.getColumnType(2)).isEqualTo(Types.INTEGER);
        assertState(
                "42703", () -> connection.prepareStatement("SELECT ?, e FROM t").getMetaData());
    }

    @Test
    void columnsThatDependOnAValueWaitForIt() throws SQLException {
        statement.execute(TABLE);
        PreparedStatement query = connection.prepareStatement("SELECT COLUMNS(?) FROM t");
        assertThat(query.getMetaData()).isNull();
        query.setString(1, "[sd]");
        assertThat(query.getMetaData().getColumnCount()).isEqualTo(2);
    }

    private PreparedStatement prepare(String sql, Object... values) throws SQLException {
        PreparedStatement prepared = connection.prepareStatement(sql);
        for (int index = 0; index < values.length; index++) {
            prepared.setObject(index + 1, values[index]);
        }
        return prepared;
    }

    private String text(String sql, Object... values) throws SQLException {
        ResultSet result = prepare(sql, values).executeQuery();
        assertThat(result.next()).isTrue();
        return result.getString(1);
    }

    @Test
    void aValueThatSqlCannotHoldIsRefusedWhenItIsSet() throws SQLException {
        PreparedStatement query = connection.prepareStatement("SELECT ?");

        assertState("22003", () -> query.setObject(1, OffsetTime.parse("10:00+16:00")));
        assertState("22018", () -> query.setObject(1, new byte[] {'a'}, Types.VARCHAR));
    }

    @Test
    void aNumberOfTooManyDigitsIsADoubleUnlessADecimalIsWanted() throws SQLException {
        BigDecimal third = BigDecimal.ONE.divide(BigDecimal.valueOf(3), new MathContext(50));

        assertThat(text("SELECT 3 > ?", third)).isEqualTo("true");
        assertThat(text("SELECT ?::DECIMAL(31,30)", third)).isEqualTo("0." + "3".repeat(30));
    }

    @Test
    void aColumnThatIsOnlyAParameterIsUnknownUntilItIsSet() throws SQLException {
        PreparedStatement query = connection.prepareStatement("SELECT ? AS tag");

        assertThat(query.getMetaData()).isNull();
        query.setInt(1, 1);
        assertThat(query.getMetaData().getColumnTypeName(1)).isEqualTo("INTEGER");
    }

    @Test
    void describingObeysTheTimeout() throws SQLException {
        PreparedStatement query = connection.prepareStatement("PIVOT (SELECT 1 AS a) ON a IN (" + ENDLESS + ")");
        query.setQueryTimeout(1);

        assertState("57014", query::getMetaData);
    }
}
