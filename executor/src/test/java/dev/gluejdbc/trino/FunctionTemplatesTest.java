package dev.gluejdbc.trino;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.optimizer.Database;
import dev.gluejdbc.plan.Project;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The text of calls of strings, times and lists. That Trino gives our values is {@code RemoteFunctionsIT}'s to show. */
final class FunctionTemplatesTest {
    private final Database database = new Database();

    @BeforeEach
    void createTable() {
        database.create("t", "n", "s VARCHAR", "d DATE", "ts TIMESTAMP", "f DOUBLE");
    }

    @AfterEach
    void close() {
        database.close();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            s LIKE 'a_%' => (s LIKE 'a_%')
            s LIKE '%green%' => (s LIKE '%green%')
            s LIKE '5#%!%' ESCAPE '#' => (s LIKE '5!%!!%' ESCAPE '!')
            substr(s, 1, 2) => substr(s, BIGINT '1', BIGINT '2')
            year(d) => year(d)
            d + 30 => date_add('day', 30, d)
            ts - INTERVAL '1 year 90 minutes' => date_add('minute', -90, date_add('month', -12, ts))
            date_trunc('month', ts) => date_trunc('month', ts)
            """)
    void commonFiltersStayPlain(String ours, String trinos) {
        assertThat(sql(ours)).isEqualTo(trinos);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            s LIKE '%abb%' => (s LIKE '%ab%' AND regexp_like(s, '\\A(?>[\\s\\S]*?abb)[\\s\\S]*\\z'))
            regexp_matches(s, '^\\d.$') => regexp_like(s, '\\A[0-9][^\\n]\\z')
            regexp_replace(s, '(a)', '\\11$', 'g') => regexp_replace(s, '(a)', '$1\\1\\$')
            regexp_replace(s, '(a)', '\\0\\1') => regexp_replace(s, '\\A([\\s\\S]*?)((a))', '$1$2$3')
            """)
    void patternsThatTrinoReadsOtherwiseAreSpelledOut(String ours, String trinos) {
        assertThat(sql(ours)).isEqualTo(trinos);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            regexp_matches(s, s) => needs a constant pattern
            regexp_extract(s, '(a*)*') => repeats a repetition or what can be empty
            regexp_replace(s, 'a*', '', 'g') => can match nothing
            ts::TIME + to_seconds(f) => a whole number of times
            [to_days(n)] => INTERVAL[] has no counterpart
            strftime(ts, '%Z') => the field %Z
            strptime(s, '%j') => the field %j
            strptime(s, '%b %m') => a field twice
            s->>s => a single constant path
            s->>'$[*][#-1]' => from an array's end
            s->>'$..a' => a wildcard other than
            printf('%x', n) => not a plain s, d or f
            printf('%s', s, n) => more arguments than fields
            format('{} {0}', s) => not a plain s, d or f
            TRY_CAST(s AS UBIGINT) => has no translation
            list_sort([f]) => NaN
            try(range(n)) => cannot turn into the same NULLs
            try(INTERVAL 1 DAY * n > INTERVAL 1 HOUR) => cannot turn into the same NULLs
            length_grapheme(s) => length_grapheme(VARCHAR) has no translation
            """)
    void whatWouldBeNearlyRightIsRefused(String ours, String reason) {
        assertThatThrownBy(() -> sql(ours)).isInstanceOf(Untranslatable.class).hasMessageContaining(reason);
    }

    @Test
    void aChainOfArrowsParsesTheDocumentOnce() {
        assertThat(sql("s->'a'->>'b'")).isEqualTo(sql("s->>'$.a.b'")).containsOnlyOnce("json_parse");
    }

    @Test
    void whatWouldGrowFasterThanItsTextIsRefused() {
        assertThatThrownBy(() -> sql("format('" + "{0:f}".repeat(5000) + "', f)"))
                .hasMessageContaining("too many steps");
        assertThatThrownBy(() -> sql("s->>'$" + "[0]".repeat(5000) + "'")).hasMessageContaining("over 50 steps");
    }

    @Test
    void aDifferenceIsComputedOnceForAllItsComparisons() {
        assertThat(sql("to_timestamp(random())::TIMESTAMP - ts IN (INTERVAL 1 DAY, INTERVAL 2 DAY)"))
                .containsOnlyOnce("random()");
    }

    private String sql(String expression) {
        Project project =
                (Project) database.bind("SELECT " + expression + " FROM t").plan();
        return TrinoExpressions.write(project.assignments().get(0).expression(), Column::name);
    }
}
