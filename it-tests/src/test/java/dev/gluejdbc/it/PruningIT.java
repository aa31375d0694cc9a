package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.bench.DuckDb;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries that skip parts of local files, on awkward values. DuckDB answers from a table, and so uses no statistics of a file. */
class PruningIT {
    private static final String ROWS = """
        SELECT i AS id, CASE WHEN i < 1000 THEN NULL ELSE i // 1000 END::INTEGER AS part,
            CASE WHEN i % 1500 < 600 THEN NULL ELSE i // 7 END::INTEGER AS gaps,
            CASE WHEN i IN (2222, 4444) THEN 'NaN'::DOUBLE WHEN i % 11 = 0 THEN NULL ELSE (3000 - i) // 5 END AS score,
            repeat('é', 200) || (i * 37 % 900) AS long_text, DATE '1969-01-01' + (i * 13 % 800)::INTEGER AS day,
            (i * 31 % 977 - 400)::DECIMAL(9, 2) AS price, (4294967295 - i * 700000)::UINTEGER AS unsigned, NULL::BIGINT AS nothing
        FROM range(6000) numbers(i)\
        """;
    private static final List<String> KEYS =
            List.of("id", "part", "gaps", "score", "long_text", "day", "price", "unsigned", "nothing");

    private static Connection duckDb;
    private static Connection ours;

    @BeforeAll
    static void writeFiles(@TempDir Path folder) throws SQLException {
        duckDb = DuckDb.connect();
        Sql.execute(duckDb, "CREATE TABLE t AS " + ROWS);
        for (int file = 0; file < 12; file++) {
            // Every other file has a narrower type than the first, which gives the columns.
            Sql.execute(
                    duckDb,
                    "COPY (SELECT * REPLACE (id::%s AS id) FROM t WHERE id // 500 = %d ORDER BY id) TO %s"
                            .formatted(
                                    file % 2 == 0 ? "BIGINT" : "SMALLINT",
                                    file,
                                    DuckDb.literal(folder.resolve("%02d.parquet".formatted(file)))));
        }
        ours = DriverJar.connect("jdbc:glue:local:" + folder.resolve("lake"));
        Sql.execute(
                ours,
                "SET threads = 3",
                "CREATE TEMP VIEW files AS FROM read_parquet(%s)".formatted(DuckDb.literal(folder + "/*.parquet")),
                "CREATE TABLE parts PARTITIONED BY (part) AS FROM files");
    }

    @AfterAll
    static void close() throws SQLException {
        ours.close();
        duckDb.close();
    }

    /** Ties are broken by the table's order, in which the partition of NULL is last. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"files | id", "parts | part NULLS LAST, id"})
    void aTopNGivesTheFirstRowsOfAStableSort(String table, String tableOrder) throws SQLException {
        for (String key : KEYS) {
            for (String order : List.of("ASC NULLS LAST", "DESC NULLS LAST", "ASC NULLS FIRST", "DESC NULLS FIRST")) {
                String query = "SELECT id FROM %s WHERE id %% 3 > 0 ORDER BY %s LIMIT 9 OFFSET %d";
                int offset = order.endsWith("FIRST") ? 700 : 0;
                assertThat(Sql.rows(ours, query.formatted(table, key + " " + order, offset)))
                        .as("%s %s", key, order)
                        .isEqualTo(
                                Sql.rows(duckDb, query.formatted("t", key + " " + order + ", " + tableOrder, offset)));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM (SELECT id, gaps FROM $t UNION ALL SELECT -id, -gaps FROM $t) ORDER BY gaps DESC, id LIMIT 20",
                "SELECT a.id FROM $t a LEFT JOIN (FROM $t WHERE id < 50) b ON a.id = b.gaps ORDER BY a.gaps NULLS FIRST, a.id LIMIT 5",
                "SELECT a.id, b.id FROM $t a FULL JOIN (FROM $t WHERE id > 5900) b USING (id) ORDER BY a.id NULLS FIRST LIMIT 5",
                "SELECT count(*), min(id), max(id), min(gaps), max(gaps), min(price), max(day), min(unsigned), max(unsigned), max(nothing) FROM $t",
                "SELECT min(id), min(score), max(score)::VARCHAR, max(long_text), count(*) FROM $t",
                "SELECT min(gaps), count(gaps), sum(gaps) FROM $t",
                "SELECT part, min(gaps), max(price), count(*) FROM $t GROUP BY part ORDER BY part",
                "SELECT day, min(id), max(day) FROM $t GROUP BY day ORDER BY day",
                "SELECT min(id), max(gaps), count(*) FROM $t WHERE part IN (2, 3)",
                "SELECT min(id), max(id), count(*) FROM $t WHERE id BETWEEN 777 AND 3333",
                "SELECT min(id) FILTER (price > 0), max(id, 2) FROM $t"
            })
    void theAnswerIsDuckDbs(String query) throws SQLException {
        List<String> expected = Sql.rows(duckDb, query.replace("$t", "t"));
        assertThat(Sql.rows(ours, query.replace("$t", "files"))).isEqualTo(expected);
        assertThat(Sql.rows(ours, query.replace("$t", "parts"))).isEqualTo(expected);
    }
}
