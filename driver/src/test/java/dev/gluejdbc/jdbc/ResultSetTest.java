package dev.gluejdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResultSetTest extends ConnectedTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            true                                 | BOOLEAN   | java.lang.Boolean    | true
            1::TINYINT                           | TINYINT   | java.lang.Integer    | 1
            1::SMALLINT                          | SMALLINT  | java.lang.Integer    | 1
            1                                    | INTEGER   | java.lang.Integer    | 1
            1::BIGINT                            | BIGINT    | java.lang.Long       | 1
            1::HUGEINT                           | DECIMAL   | java.math.BigDecimal | 1
            0.1::FLOAT                           | REAL      | java.lang.Float      | 0.1
            1e16                                 | DOUBLE    | java.lang.Double     | 1e+16
            0.00000001                           | DECIMAL   | java.math.BigDecimal | 0.00000001
            'größe'                              | VARCHAR   | java.lang.String     | größe
            'a'::BLOB                            | VARBINARY | [B                   | a
            DATE '2024-02-29'                    | DATE      | java.sql.Date        | 2024-02-29
            TIME '12:30:00'                      | TIME      | java.sql.Time        | 12:30:00
            TIMESTAMP '2024-02-29 01:02:03.5'    | TIMESTAMP | java.sql.Timestamp   | 2024-02-29 01:02:03.5
            TIMESTAMPTZ '2024-02-29 01:00:00+01' | TIMESTAMP_WITH_TIMEZONE | java.time.OffsetDateTime | 2024-02-29 00:00:00+00
            INTERVAL '2 days'                    | VARCHAR   | java.lang.String     | 2 days
            """)
    void agreesWithItsMetadataOnEachType(String value, JDBCType type, String className, String text)
            throws SQLException {
        ResultSet result = row("SELECT " + value);
        assertThat(result.getMetaData().getColumnType(1)).isEqualTo(type.getVendorTypeNumber());
        assertThat(result.getMetaData().getColumnClassName(1)).isEqualTo(className);
        assertThat(result.getObject(1).getClass().getName()).isEqualTo(className);
        assertThat(result.getString(1)).isEqualTo(text);
    }

    @Test
    void readsNullAsZeroOrNull() throws SQLException {
        ResultSet result = row("SELECT NULL::INTEGER, NULL::DOUBLE, NULL::VARCHAR, NULL, 1");
        for (int column = 1; column <= 4; column++) {
            assertThat(result.getLong(column)).isZero();
            assertThat(result.getDouble(column)).isZero();
            assertThat(result.getString(column)).isNull();
            assertThat(result.getObject(column)).isNull();
            assertThat(result.getObject(column, LocalDate.class)).isNull();
            assertThat(result.wasNull()).isTrue();
        }
        result.getInt(5);
        assertThat(result.wasNull()).isFalse();
    }

    @Test
    void convertsBetweenNumbersTextAndBooleans() throws SQLException {
        ResultSet result = row("SELECT -2.9, ' 42 ', true, 'no', 0.1::FLOAT, -128, '1e-999999999'");
        assertThat(result.getInt(1)).isEqualTo(-2);
        assertThat(result.getDouble(1)).isEqualTo(-2.9);
        assertThat(result.getObject(2, Long.class)).isEqualTo(42);
        assertThat(result.getInt(3)).isOne();
        assertThat(result.getBoolean(4)).isFalse();
        assertThat(result.getBigDecimal(5)).isEqualTo(new BigDecimal("0.1"));
        assertThat(result.getByte(6)).isEqualTo(Byte.MIN_VALUE);
        assertThat(result.getInt(7)).isZero();
    }

    @Test
    void readsALargeDoubleAsItsExactInteger() throws SQLException {
        assertThat(row("SELECT 4611686018427387904::DOUBLE").getLong(1)).isEqualTo(1L << 62);
    }

    @Test
    void refusesAValueThatDoesNotFit() throws SQLException {
        ResultSet result =
                row("SELECT 2147483648, 9223372036854775808, '1e999999999', 1e300, 'nan'::DOUBLE, DATE '2024-01-01'");
        assertState("22003", () -> result.getInt(1));
        assertState("22003", () -> result.getLong(2));
        assertState("22003", () -> result.getLong(3));
        assertState("22003", () -> result.getFloat(4));
        assertState("22018", () -> result.getLong(5));
        assertState("22018", () -> result.getInt(6));
        assertState("22018", () -> result.getDate(1));
        assertState("22018", () -> result.getObject(1, List.class));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "America/Los_Angeles", "Asia/Kolkata"})
    void keepsTheFieldsOfDatesAndTimestampsInEveryZone(String zone) throws SQLException {
        TimeZone original = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        try {
            ResultSet result = row("SELECT DATE '1500-03-01', TIMESTAMP '1969-12-31 23:59:59.000001', TIME '01:02:03'");
            assertThat(result.getDate(1)).hasToString("1500-03-01");
            assertThat(result.getTimestamp(2)).hasToString("1969-12-31 23:59:59.000001");
            assertThat(result.getTime(3)).hasToString("01:02:03");
        } finally {
            TimeZone.setDefault(original);
        }
    }

    @Test
    void appliesACalendarToWallClocksButNotToInstants() throws SQLException {
        Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
        statement.execute("SET TimeZone = 'Europe/Berlin'");
        ResultSet result = row("SELECT TIMESTAMP '2024-01-01 09:00:00', TIMESTAMPTZ '2024-01-01 00:00:00+00'");
        Instant midnight = Instant.parse("2024-01-01T00:00:00Z");
        assertThat(result.getTimestamp(1, tokyo).toInstant()).isEqualTo(midnight);
        assertThat(result.getTimestamp(2, tokyo).toInstant()).isEqualTo(midnight);
        assertThat(result.getObject(2)).hasToString("2024-01-01T01:00+01:00");
        Calendar lima = Calendar.getInstance(TimeZone.getTimeZone("America/Lima"));
        assertThat(result.getDate(2, lima).getTime())
                .isEqualTo(Instant.parse("2023-12-31T05:00:00Z").toEpochMilli());
    }

    @Test
    void readsTextAsACastWould() throws SQLException {
        String id = "f81d4fae-7dec-11d0-a765-00a0c91e6bf6";
        ResultSet result = row("SELECT '2024-02-29', '" + id + "', '" + id + "'::UUID");
        assertThat(result.getObject(1, LocalDate.class)).isEqualTo(LocalDate.of(2024, 2, 29));
        assertThat(result.getObject(2, UUID.class)).isEqualTo(UUID.fromString(id));
        assertThat(result.getObject(3, UUID.class)).isEqualTo(UUID.fromString(id));
    }

    @Test
    void findsTheFirstColumnOfALabelInAnyCase() throws SQLException {
        ResultSet result = row("SELECT 1 AS total, 2 AS total");
        assertThat(result.getInt("TOTAL")).isOne();
        assertState("42703", () -> result.getInt("totl")).hasMessageContaining("Did you mean \"total\"?");
        assertState("07009", () -> result.getInt(3));
    }

    @Test
    void knowsWhereItIs() throws SQLException {
        ResultSet result = statement.executeQuery("SELECT 1");
        assertThat(result.isBeforeFirst()).isTrue();
        assertState("24000", () -> result.getInt(1));
        assertThat(result.next() && result.isFirst()).isTrue();
        assertThat(result.next() || result.next()).isFalse();
        assertThat(result.isAfterLast()).isTrue();
        assertState("24000", () -> result.getInt(1));
        assertState("0A000", result::previous);
        assertThat(statement.executeQuery("SELECT 1 WHERE false").isBeforeFirst())
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2047, 2048, 2049, 4096})
    void knowsTheLastRowAtTheEdgeOfABatch(int count) throws SQLException {
        ResultSet result = statement.executeQuery("FROM range(%d)".formatted(count));

        assertThat(result.isLast()).isFalse();
        for (int row = 0; row < count; row++) {
            assertThat(result.next()).isTrue();
            assertThat(result.isLast()).isEqualTo(row == count - 1);
            assertThat(result.getInt(1)).isEqualTo(row);
        }
        assertThat(result.next()).isFalse();
        assertThat(result.isLast()).isFalse();
    }

    @Test
    void cutsTextAndBytesToTheMaximumFieldSize() throws SQLException {
        statement.setMaxFieldSize(4);

        ResultSet result =
                statement.executeQuery("SELECT 'abcdef' AS a, 'abcé' AS b, 'abcdef'::BLOB AS c, 123456 AS d");

        assertThat(read(result, "a", "b", "c", "d")).containsExactly("abcd abc abcd 123456");
    }

    @Test
    void namesTheTableOfAColumnThatIsReadAsItIs() throws SQLException {
        statement.execute("CREATE TABLE items(id INTEGER)");

        ResultSetMetaData columns = statement
                .executeQuery("SELECT x.*, id + 1, id AS renamed FROM items x ORDER BY 1")
                .getMetaData();

        assertThat(List.of(columns.getCatalogName(1), columns.getSchemaName(1), columns.getTableName(1)))
                .containsExactly("memory", "main", "items");
        assertThat(List.of(columns.getTableName(2), columns.getTableName(3))).containsOnly("");
        statement.execute("CREATE VIEW few AS FROM items WHERE id < 3");
        assertThat(statement.executeQuery("FROM few").getMetaData().getTableName(1))
                .isEmpty();
        assertThat(statement
                        .executeQuery("FROM information_schema.tables")
                        .getMetaData()
                        .isWritable(1))
                .isFalse();
    }
}
