package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** Translations whose hard cases are not among the differential tester's values. */
final class RemoteExpressionsIT extends OnTrino {
    @Test
    void floatingPointNumbersBecomeTheirShortestText() throws SQLException {
        Random random = new Random(1);
        String values = DoubleStream.concat(
                        DoubleStream.of(
                                0,
                                -0.0,
                                1,
                                100,
                                1e15,
                                1e16,
                                1e-4,
                                1e-5,
                                2e23,
                                1e23,
                                0x1p63,
                                0x1p-44,
                                4.9e-324,
                                1e-44,
                                1048576.25,
                                2.82879384806159e17,
                                Double.MAX_VALUE,
                                Double.NaN,
                                Double.NEGATIVE_INFINITY),
                        random.doubles(100).map(fraction -> Math.scalb(fraction - 0.5, random.nextInt(-40, 60))))
                .mapToObj(value -> "('" + value + "'::DOUBLE)")
                .collect(Collectors.joining(", "));
        execute("CREATE TABLE numbers AS FROM (VALUES (NULL), " + values + ") AS given(d)");
        assertSame("SELECT d::VARCHAR, TRY_CAST(d AS FLOAT)::VARCHAR, [d]::VARCHAR FROM numbers");
    }

    @Test
    void reverseKeepsAccentsWithTheirLetters() throws SQLException {
        execute("CREATE TABLE words AS SELECT unnest([NULL, '', 'a' || chr(13) || chr(10), 'é' || chr(13) || chr(10),"
                + " chr(769) || chr(768) || 'ae' || chr(769) || chr(9) || chr(769), '日本😀한글']) AS word");
        assertSame("SELECT reverse(word) FROM words");
    }

    @Test
    void differencesOfTimestampsAreComparedAndTakenApart() throws SQLException {
        execute("CREATE TABLE times AS SELECT unnest([NULL, '1969-12-31 23:59:59.999999', '2024-01-01',"
                + " '2024-01-31', '2024-01-02 03:04:05.678901']::TIMESTAMP[]) AS t");
        assertSame("""
                SELECT a.t - b.t >= INTERVAL 1 MONTH, INTERVAL '-27 hours' > a.t - b.t, a.t - b.t = b.t - a.t,
                    a.t::TIMESTAMPTZ - b.t::TIMESTAMPTZ IN (INTERVAL 720 HOUR, INTERVAL 0 DAY), epoch(a.t - b.t),
                    day(a.t - b.t), hour(a.t - b.t), minute(a.t - b.t), second(a.t - b.t), microsecond(a.t - b.t)
                FROM times a, times b""");
    }

    @Test
    void manyNamedOperandsDoNotStallTrinosAnalysis() throws SQLException {
        execute("CREATE TABLE numbers AS SELECT range / 3 AS d FROM range(5)");
        assertSame(
                "SELECT greatest(d, 1 - d, d * d, 2 - d, d / 2, 3 - d * 4, d + d, 0.5, d * 3, 4 - d * 9, d - 1, d * 5 - 2),"
                        + " round(round(d, 2), 1)::DECIMAL(30, 2) FROM numbers");
    }

    @Test
    void regressionsAndDigitsSkipNulls() throws SQLException {
        execute("CREATE TABLE pairs AS FROM (VALUES (0, 1, 2), (0, 3, 6), (0, NULL, 9), (1, 4, -5), (2, 1, NULL),"
                + " (3, 7, 1), (3, 7, 3)) AS given(g, y, x)");
        assertSame("SELECT regr_avgx(y, x), regr_avgy(y, x), regr_sxx(y, x), regr_syy(y, x), regr_sxy(y, x),"
                + " round(regr_r2(y, x), 9), hex(min(x)), bin(min(x)) FROM pairs GROUP BY g");
    }

    @Test
    void dirtyDatesAndTimesAreReadAlike() throws SQLException {
        execute("""
                CREATE TABLE words AS SELECT unnest([NULL, '', 'no info', '12:30:00', '1.2.3', '2020-02-29', '2023-02-29', '01/05/2024',
                    '01/05/24', '31-12-2024', '0000-00-00', '0000-00-00 00:00:00', '2024-13-01', '2024-1-5', '2024/1/31', '2024/1-31',
                    ' 2024 1 5  1:2 ', '2024-01-05 10:00:00 UTC', '2024-01-05T10:00:00.123+0100', '2024-01-05 10:00:00.1234567+05:30',
                    '2024-01-05T10:00Z', '2024-01-05 10:00:00. -00:30', '2024-01-05 10:00:00+14', '2024-01-05 10:00:00 CEST',
                    '2024-10-27 02:30:00', '1969-12-31 23:59:59.9999999-08', '2024-01-05 25:00:00', '2024-01-05 10:61', '2024-01-05 10',
                    '2024-01-05Z', '2024-01-05 10:00:00+1', '555-12-1234', '1:30', '1:30 pm', '1:2:3.45678912 UTC', '10:00:00+01',
                    '10:00+01', '10:00:60', 'at 10:00', '2024-01-05 10:00:00' || chr(8239) || 'PM']) AS word""");
        String query =
                "SELECT word, TRY_CAST(word AS DATE), TRY_CAST(word AS TIMESTAMP), TRY_CAST(word AS TIMESTAMPTZ),"
                        + " TRY_CAST(word AS TIME) FROM words";
        execute("SET TimeZone = 'Europe/Berlin'");
        assertThat(remoteRows(query)).containsExactlyInAnyOrderElementsOf(rows(query));
        assertThatThrownBy(() -> remoteRows("SELECT word::DATE FROM words WHERE word LIKE '31-%'"))
                .hasMessageContaining("Cannot convert '31-12-2024' to DATE");
    }

    @Test
    void aRareSpellingFailsAndIsShown() throws SQLException {
        execute("CREATE TABLE one AS SELECT '' AS nothing");
        Map.of(
                        "2024-01-05 10:00:00 europe/berlin", "TIMESTAMPTZ",
                        "2024-01-05 10:00:00 est", "TIMESTAMPTZ",
                        "2024-01-05 24:00:00", "TIMESTAMP",
                        "0044-03-15 (BC)", "DATE",
                        "010:00:00", "TIME")
                .forEach((text, type) -> assertThatThrownBy(() ->
                                remoteRows("SELECT TRY_CAST(nothing || '%s' AS %s) FROM one".formatted(text, type)))
                        .hasMessageContainingAll("'" + text + "'", "needs execution"));
    }

    @Test
    void patternsWorkBesideTheMembersOfStoredStructs() throws SQLException {
        execute("CREATE TABLE structs AS SELECT 1 AS id, {ts: TIMESTAMP '2024-01-01'} AS a,"
                + " {d: DATE '2024-01-01', x: 1.5::DOUBLE, s: '12'} AS b");
        assertSame("SELECT a::VARCHAR, b::VARCHAR, md5(structs::VARCHAR) FROM structs");
        assertSame("SELECT id FROM structs WHERE a::VARCHAR LIKE '%2024%'");
        assertSame("SELECT l.id, r.a::VARCHAR FROM structs l LEFT JOIN structs r ON l.b::VARCHAR = r.b::VARCHAR");
        assertSame(
                "SELECT b.x, regexp_matches(CASE WHEN id > 0 THEN b.s END, '1'), TRY_CAST(coalesce(b.s, '') AS INTEGER),"
                        + " CASE WHEN id > 0 THEN '[' || b.s || ']' END ->> '$[0]' FROM structs WHERE b.x > 1");
        assertSame(
                "SELECT id FROM structs l WHERE EXISTS (FROM structs r WHERE r.b.x > l.id AND r.a::VARCHAR <> l.b.s)");
    }

    @Test
    void everySpellingOfAUuidIsReadAlike() throws SQLException {
        execute("""
                CREATE TABLE words AS SELECT unnest([NULL, '', '{}', 'this-is-not-a-uuid-but-is-long-enoughr', md5('a'), upper(md5('b')),
                    '{' || md5('c') || '}', '{' || md5('d'), '-' || md5('e') || '--', md5('f') || '0', ' ' || md5('g'),
                    md5('h') || chr(10), '0192d5f0-1234-7abc-8def-000000000001']) AS word""");
        assertSame("SELECT word, TRY_CAST(word AS UUID), md5(word)::UUID::VARCHAR FROM words");
    }

    @Test
    void bucketsTakeAnOriginAnOffsetOrAZone() throws SQLException {
        execute(
                "CREATE TABLE times AS SELECT unnest([NULL, '1969-12-31 23:59:59.999999', '2024-01-07 00:30:00', '2024-03-01',"
                        + " '2024-03-31 01:30:00', '2024-10-27 00:30:00', '2024-10-27 23:15:00.5']::TIMESTAMP[]) AS t");
        for (String width : List.of("INTERVAL 90 MINUTE", "INTERVAL 7 DAY", "INTERVAL 5 MONTH")) {
            assertSame("""
                    SELECT t, time_bucket(%1$s, t), time_bucket(%1$s, t, TIMESTAMP '2024-02-07 00:30:00'),
                        time_bucket(%1$s, t::DATE, DATE '2024-01-07'), time_bucket(%1$s, t, INTERVAL '-1 day 6 hours'),
                        time_bucket(%1$s, t::DATE, INTERVAL 30 HOUR), time_bucket(%1$s, t::TIMESTAMPTZ, INTERVAL 6 HOUR),
                        time_bucket(%1$s, t::TIMESTAMPTZ, TIMESTAMPTZ '2001-03-01 00:00:00+02'),
                        time_bucket(%1$s, t::TIMESTAMPTZ, 'Europe/Berlin')
                    FROM times""".formatted(width));
        }
    }

    @Test
    void moreSecondsAreAddedThanAnIntegerHolds() throws SQLException {
        execute(
                "CREATE TABLE counts AS SELECT unnest([NULL, 1, 2200000000, -2200000001]) AS n, TIMESTAMP '1970-01-01 00:00:00.000001' AS t");
        assertSame(
                "SELECT t + INTERVAL (n) SECOND, t - n * INTERVAL 3 SECOND, t::TIMESTAMPTZ + INTERVAL (n) SECOND,"
                        + " t::DATE + INTERVAL (n) SECOND, t + INTERVAL 2200000001 SECOND, t - INTERVAL 1700000000001 MILLISECOND FROM counts");
    }

    @Test
    void timestampsRoundAwayFrom1970() throws SQLException {
        execute(
                "CREATE TABLE times AS SELECT unnest([NULL, '1969-12-31 23:59:59.5', '1969-12-31 23:59:59.9995', '1900-01-01 00:00:00.500501',"
                        + " '2024-12-31 23:59:59.5', '2024-01-01 00:00:00.4995', '2024-01-01 00:00:00.000499']::TIMESTAMP[]) AS t");
        assertSame("SELECT t, t::TIMESTAMP(0), t::TIMESTAMP_MS, t::TIMESTAMP_MS::TIMESTAMP_S::VARCHAR FROM times");
    }

    private void assertSame(String query) throws SQLException {
        execute("SET TimeZone = 'UTC'");
        assertThat(remoteRows(query)).containsExactlyInAnyOrderElementsOf(rows(query));
    }
}
