package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.sql.SQLException;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Calls whose constants decide their translation, or that are Athena's, give the same values on Trino as here. */
final class RemoteFunctionsIT extends OnTrino {
    @BeforeEach
    void createTable() throws SQLException {
        execute("""
                CREATE TABLE t AS SELECT id, s, n, ts::TIMESTAMP AS ts, l, day, doc FROM (VALUES
                  (1, 'aabb', 0, '2020-01-31 10:00:00.0009', [3, 1, NULL, 1], '2020-02-29', '{"a": [1.50, "🦆"]}'),
                  (2, 'é🦆日ß' || chr(160), -2, '1969-12-31 23:59:59.999999', [], ' 2020-2-3 ', '["x"]'),
                  (3, 'a,b,,Ab12' || chr(10), 3, '2021-11-07 05:30:00', [2], '2021-02-29', '{'),
                  (4, '', 1, '2021-03-13 07:30:00', [NULL], '2020-01-31  1:2:3', 'null'),
                  (5, NULL, NULL, NULL, NULL, NULL, NULL)) v(id, s, n, ts, l, day, doc)""");
    }

    @Test
    void textsAndLists() throws SQLException {
        assertSame("""
                s LIKE '%abb%', s LIKE '%🦆_%', s ILIKE '%AB__%', 'aabb' LIKE s || '%', upper(s), trim(s), concat(s, n)
                substr(s, n, 2), substr(s, 3, n), right(s, n), s[n:-2], split_part(s, ',', n), replace('ab', s, 'x')
                regexp_matches(s, '2$'), regexp_matches(s, '\\bab\\d', 'i'), regexp_extract(s, '([a-z]+)(\\d)?', 2)
                regexp_replace(s, '(a)|(b)', '[\\2\\01$]'), regexp_replace(s, '\\PL', '', 'g'), regexp_split_to_array(s, ',')
                l[n], l[n:], list_contains(l, n), list_position(l, n), list_append(l, n), list_sort(l, 'DESC'), range(n)
                list_filter(l, lambda x, i: i > n), list_reduce(l, lambda a, x, i: a + i, n), array_to_string(l, '-')
                """);
    }

    @Test
    void timesInAZoneThatChangesItsClocks() throws SQLException {
        execute("SET TimeZone = 'America/New_York'");
        assertSame("""
                ts + INTERVAL (n) MONTH, microsecond(ts), epoch(ts - TIMESTAMP '2000-01-01'), time_bucket(INTERVAL 7 DAY, ts)
                date_diff('week', ts, TIMESTAMP '2021-11-08'), strftime(ts, '%c.%f %a %B %p'), try_strptime(day, '%Y-%m-%d')
                timezone('UTC', ts) + INTERVAL 1 DAY, date_trunc('hour', timezone('UTC', ts)), hour(timezone('UTC', ts))
                """);
    }

    @Test
    void athenasFunctions() throws SQLException {
        execute("SET sql_dialect = 'athena'");
        assertSame("""
                substr(s, n), trim(s), split_part(s, ',', 3), regexp_extract(s, '(a)|b', 1), format('%5s', s), md5(to_utf8(s))
                try(l[2]), contains(l, n), array_except(l, ARRAY[]), array_join(l, '-'), any_match(l, x -> x > n), round(n * 1.55, 1)
                json_extract_scalar(doc, '$.a[0]'), json_format(json_extract(doc, '$.a')), json_format(try(json_parse(doc)))
                date_add('month', n, ts), date_format(ts, '%Y %H:%i:%s.%f'), cast(ts AS varchar), try_cast(day AS timestamp)
                to_iso8601(date_trunc('day', ts AT TIME ZONE 'Asia/Kolkata')), try(date(from_iso8601_timestamp(day)))
                ts + IF(n > 0, INTERVAL '1' DAY, INTERVAL '90' MINUTE)
                """);
        assertThatExceptionOfType(SQLException.class)
                .isThrownBy(() -> remoteRows("SELECT date(ts) + IF(n > 0, INTERVAL '1' DAY, INTERVAL '2' DAY) FROM t"))
                .withMessageContaining("needs an interval that is a constant");
    }

    @Test
    void json() throws SQLException {
        createTexts("""
                {"a": {"b": [1.50, "x\\ty\\u00e9🦆", null, {"z": 1e2, "a": -0.0, "z": "1.50"}]}, "0": 12345678.90, "a": 2}
                 [ 0.00001250, [-0, 18446744073709551616, -5], "\\ud83e\\udd86\\\\ud83e", 1.25e-7, 0.12345678901234567890 ]
                {"a": "plain \\"quoted\\"\\/", "b \\"c": true, "{0}": {}, "00": 18446744073709551615}
                {"a": null, "0": [], "b \\"c": -9223372036854775809}
                "a"
                null
                7.0""");
        assertSame("""
                s->>'a', s->'a', s->>'$', s->'$.a.b', s->'a'->'b'->>1, s->>'$.a.b[3].z', s->>'b "c', s::JSON->>'{0}'
                s->0, s->>'$.0', s->>'/0', s->>'/00', s->>'$[1][0]', s->>2, json_value(s, '$.a'), json_value(s, '$[3]')
                json_type(s), json_type(s, 'a'), json_type(s, '00'), json_type(s, 'b "c'), json_type(s, '$[1][1]'), json_type(s->1, '$[2]')
                json_exists(s, 'a'), json_exists(s->'a', 'b'), json_keys(s, '{0}'), json_keys(IF(id > 1, s, NULL)), json_keys(s, '$.a.b')
                json_array_length(s), json_array_length(s, '$.a.b') + 1, json_array_length(s) / 2, json_array_length(s) > 1
                s->>'$.a.b[*]', s->'$[*][0]', json_type(s, '$[*]'), s->'a'->>'$.b[*].z', s->>'$.a.b[#-1].a', s->'$[#-4][#-1]', s->>-9
                """);
    }

    @Test
    void jsonAsNumbers() throws SQLException {
        createTexts("2.50\n -3.5\n1e2\n-0\n-0.0\n\"2.5\"\n\"x\"\ntrue\nfalse\nnull\n[1]\n{}\n0.125\n3000000000\n1e-7");
        assertSame(
                "TRY_CAST(s::JSON AS INTEGER), TRY_CAST(s::JSON AS DOUBLE), TRY_CAST(s::JSON AS DECIMAL(9,2)), TRY_CAST(s->'$' AS BIGINT)");
    }

    @Test
    void textThatIsNoJson() throws SQLException {
        createTexts("""
                {"a": 1, "information": "\\nan
                {"a": 1} x

                {"a": "\\ud83e"}
                {"a": "\\\\ud83e"}
                {"a": 01}
                {"a": 1,}
                {"a": 1e999}""");
        assertSame(
                "json_valid(nullif(s, '{\"a\": 1,}')), IF(id < 7, IF(json_valid(s), s->>'a', '?'), NULL), TRY_CAST(IF(id < 7, s, NULL) AS JSON)");
        for (int id : List.of(1, 2, 3, 4, 6, 7, 8)) {
            assertFailsRemotely("SELECT s->>'a' FROM t WHERE id = " + id);
        }
        assertFailsRemotely("SELECT s->>0 FROM t WHERE id = 2");
        assertFailsRemotely("SELECT json_valid(s) FROM t WHERE id = 7");
        assertFailsRemotely("SELECT json_array_length(s) - 1 FROM t WHERE id = 5");
    }

    @Test
    void intervals() throws SQLException {
        execute("SET TimeZone = 'UTC'");
        execute(
                "CREATE VIEW memory.main.spans AS SELECT *, ts - TIMESTAMP '2020-03-31 12:00:00.25' AS d, age(ts, TIMESTAMP '2020-03-31 12:00') AS a FROM t");
        assertSame("memory.main.spans", """
                d, a, -a, a + d, a - d, a * n, a / 7, d * 1.37::DOUBLE, to_days(n), INTERVAL (n) HOUR, to_seconds(n / 7)
                d::VARCHAR, a::VARCHAR, to_months(n)::VARCHAR, epoch(a), epoch(d), epoch_ms(a), epoch_ms(d), epoch_ms(-d), epoch_us(d), year(a), month(a), day(a), hour(a + d)
                ts + a, ts - d, timezone('UTC', ts) + a, ts + INTERVAL 1 MICROSECOND, a < d, greatest(a, d), coalesce(a, INTERVAL 1 DAY)
                rank() OVER (ORDER BY a), lag(a) OVER (ORDER BY id), max(a) OVER (), count(*) OVER (PARTITION BY to_hours(n * n))
                make_timestamp(2020, 2, 29, n + 2, 59, id / 3), to_hours(n * 24) IN (to_days(n), INTERVAL 3 DAY)
                """);
        assertSameRows(
                "SELECT avg(d), avg(a), min(a), max(d), median(d), quantile_disc(a, 0.3), arg_max(id, d) FROM memory.main.spans");
        assertSameRows("SELECT median(to_microseconds(-id)) FROM t WHERE id < 3");
    }

    @Test
    void intervalsInAZoneThatChangesItsClocks() throws SQLException {
        execute("SET TimeZone = 'America/New_York'");
        execute("CREATE VIEW memory.main.instants AS SELECT *, timezone('UTC', ts) AS tz FROM t");
        assertSame("memory.main.instants", """
                tz - TIMESTAMPTZ '2021-03-14 07:15:00+00', TIMESTAMPTZ '2021-11-08 05:00:00+00' - tz, tz - TIMESTAMPTZ '2021-11-07 06:10:00+00'
                tz + INTERVAL (n) DAY, tz - (to_days(n) - to_hours(id)), tz + (to_days(1) + to_microseconds(n)), strftime(ts, '%U %W %-y %-j %-M %-S')
                """);
    }

    @Test
    void meansAndQuantilesOfExactValues() throws SQLException {
        assertSameRows("""
                SELECT avg(ts), avg(timezone('UTC', ts)), avg(ts) FILTER (id = 2), median(ts), quantile_cont(ts::DATE, [0.1, 0.7]),
                  quantile_cont((n * 1.37)::DECIMAL(18,2), [0.1, 0.5, 0.9]), quantile_cont((n * 1.37)::DECIMAL(38,3), [0.1, 0.9]),
                  max(n, 3), min(s, 9), arg_max(s, 1 / n, 2), max(n, 2) FILTER (id = 5)
                FROM t""");
    }

    @Test
    void frequencies() throws SQLException {
        assertSameRows("""
                SELECT id = 5, histogram(abs(n) // 2), histogram(s), round(entropy(n // 2), 9), mode(n ORDER BY id DESC), mode(s ORDER BY s),
                  mode(n // 2 ORDER BY n // 2 DESC), mode() WITHIN GROUP (ORDER BY day), weighted_avg(id, n), bit_or(n::HUGEINT * 1e20::HUGEINT)
                FROM t GROUP BY ALL ORDER BY 1""");
    }

    @Test
    void firstAndLastByKeys() throws SQLException {
        assertSameRows("""
                SELECT first(s ORDER BY n), first(s ORDER BY n DESC), first(s ORDER BY n NULLS FIRST), last(id ORDER BY n),
                  last(id ORDER BY n DESC NULLS FIRST), first(id ORDER BY l DESC, n DESC), any_value(l ORDER BY n NULLS FIRST),
                  first(id ORDER BY n * n > 1, id DESC), last(id ORDER BY 0 / n NULLS FIRST, id) FILTER (id < 4)
                FROM t""");
    }

    @Test
    void floatingPointKeysSortWithNanLastAndOneZero() throws SQLException {
        createTexts("nan\n-0.0\ninf\n0\n-1\nnan\n-0.0");
        assertSame("""
                rank() OVER (ORDER BY s::DOUBLE), rank() OVER (ORDER BY s::FLOAT DESC), sum(id) OVER (ORDER BY s::DOUBLE NULLS FIRST)
                row_number() OVER (ORDER BY s::DOUBLE DESC NULLS FIRST, id), count(*) OVER (ORDER BY s::DOUBLE GROUPS 1 PRECEDING)
                """);
        assertSameRows("SELECT list(id ORDER BY s::DOUBLE DESC, id) FROM t");
        assertSameRows(
                "SELECT id FROM t QUALIFY rank() OVER (ORDER BY s::DOUBLE DESC) = 1 ORDER BY s::DOUBLE, id LIMIT 3");
    }

    @Test
    void templates() throws SQLException {
        createTexts(
                "2.675\n0.125\n-0.001\n1234567.5\n0.5\n999.9999996\n1.005\n0.045\n9007199254740992\n-inf\nnan\n-0.0");
        assertSame("""
                printf('%.2f|%,.0f|%f|%09.1f|%-8.2f|%8.11f%%', s::DOUBLE, s::DOUBLE, s::DOUBLE, s::DOUBLE, s::DOUBLE, s::DOUBLE)
                printf('%s|%5s|%-5s|%d|%,d|%05d|%s', s, s, s, id, id * -123456, id - 5, id > 1)
                format('{{{0}}} {0:>6} {0:6} {1:4} {1:<4}|{1:03d} {2:,.2f} {2:9.1f} {2} {3}', s, id, s::DOUBLE, id > 1)
                """);
    }

    @Test
    void timesReadByAFormat() throws SQLException {
        createTexts("""
                Mon, 05 feb 24 12:30 AM
                sun, 29 FEB 69 1:05 pm
                Sun, 28 Feb 68 13:05 pm
                September 7, 987
                10/Oct/2000:13:55:36 -0700
                2024-01-31T23:59:59.12+05:30
                2024-01-31T23:59:60.123456Z
                2024-01-31T00:00:00.000001Z
                2024-01-31T24:00:00.1+01
                2024-01-31T10:00:00.1+01:3
                0000-00-00""");
        assertSame("""
                try_strptime(s, '%a, %d %b %y %I:%M %p'), try_strptime(s, '%a, %d %b %y %H:%M %p'), try_strptime(s, ['%x', '%B %d, %Y'])
                try_strptime(s, '%d/%b/%Y:%T %z'), try_strptime(s, '%Y-%m-%dT%H:%M:%S.%f%z')
                """);
    }

    @Test
    void textBeyondAscii() throws SQLException {
        createTexts("🇩🇪🇫🇷🇺a\n👍🏽👨‍👩‍👧x❤️‍🔥🏳️‍🌈\nمی‌خواهم‍ب\nMühle%20+%C3%A9%\n1️⃣e"
                + Character.toString(0x301) + Character.toString(0xAD) + "z");
        assertSame(
                "reverse(s), strip_accents(s), levenshtein(s, 'Mühe'), url_decode(s), list_unique(split(s, 'e')), list_string_agg(split(s, 'e'))");
    }

    /** Replaces the table by one with a row for each line, and one for NULL. */
    private void createTexts(String lines) throws SQLException {
        execute("CREATE OR REPLACE TABLE t AS SELECT id::INTEGER AS id, s FROM unnest(list_append(split($$" + lines
                + "$$, chr(10)), NULL)) WITH ORDINALITY v(s, id)");
    }

    private void assertFailsRemotely(String query) {
        assertThatExceptionOfType(SQLException.class)
                .as(query)
                .isThrownBy(() -> remoteRows(query))
                .satisfies(failure -> assertThat(failure.getSQLState()).startsWith("22"));
    }

    private void assertSameRows(String query) throws SQLException {
        assertThat(remoteRows(query)).as(query).isNotEmpty().isEqualTo(rows(query));
    }

    private void assertSame(String lines) {
        assertSame("t", lines);
    }

    /** Each line is a select list. */
    private void assertSame(String table, String lines) {
        SoftAssertions softly = new SoftAssertions();
        for (String calls : lines.lines().toList()) {
            softly.assertThatCode(() -> assertSameRows("SELECT " + calls + " FROM " + table + " ORDER BY id"))
                    .as(calls)
                    .doesNotThrowAnyException();
        }
        softly.assertAll();
    }
}
