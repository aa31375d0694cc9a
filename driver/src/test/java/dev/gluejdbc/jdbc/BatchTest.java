package dev.gluejdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchTest extends ConnectedTest {
    @TempDir
    Path lake;

    @BeforeEach
    void createTable() throws SQLException {
        statement.execute("ATTACH '" + lake + "' AS lake (TYPE LOCAL); USE lake");
        statement.execute("CREATE TABLE t (n INTEGER, part INTEGER) PARTITIONED BY (part)");
    }

    @Test
    void anInsertWritesOneFileForEachPartition() throws Exception {
        int[] counts = batch(
                        "INSERT INTO t (part, n) VALUES ($1 % 3, $1)",
                        IntStream.range(0, 5000).boxed().toArray())
                .executeBatch();
        assertThat(counts).hasSize(5000).containsOnly(1);
        assertThat(row("SELECT sum(n) FROM t WHERE part = n % 3").getLong(1)).isEqualTo(4999 * 2500);
        assertThat(dataFiles()).isEqualTo(3);
    }

    @Test
    void soDoesAnInsertOfAQuery() throws Exception {
        assertThat(batch("INSERT INTO t SELECT range, 1 FROM range(?)", 2, 0, 3).executeBatch())
                .containsExactly(2, 0, 3);
        assertThat(read(statement.executeQuery("FROM t"), "n")).containsExactly("0", "1", "0", "1", "2");
        assertThat(dataFiles()).isEqualTo(1);
    }

    @Test
    void aBadEntryIsNamedAndNothingIsWritten() throws Exception {
        PreparedStatement insert = batch("INSERT INTO t VALUES (?, 1)", "1", "two", "3");
        assertState("22018", insert::executeBatch)
                .hasMessageContaining("Entry 2")
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        failure -> assertThat(failure.getUpdateCounts()).isEmpty());
        assertThat(dataFiles()).isZero();
        assertThat(insert.executeBatch()).isEmpty();
    }

    @Test
    void anInsertThatReadsItsTableSeesTheEntriesBefore() throws SQLException {
        assertThat(batch("INSERT INTO t SELECT $1, 1 WHERE $1 NOT IN (SELECT n FROM t)", 7, 8, 7)
                        .executeBatch())
                .containsExactly(1, 1, 0);
    }

    @Test
    void otherStatementsRunOneByOneUpToTheFirstFailure() throws SQLException {
        assertState("22023", batch("SET threads = ?", 1, 2, "many", 1)::executeBatch)
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        failure -> assertThat(failure.getUpdateCounts()).containsExactly(0, 0));
        assertThat(row("SELECT current_setting('threads')").getInt(1)).isEqualTo(2);
    }

    private PreparedStatement batch(String sql, Object... values) throws SQLException {
        PreparedStatement prepared = connection.prepareStatement(sql);
        for (Object value : values) {
            prepared.setObject(1, value);
            prepared.addBatch();
        }
        return prepared;
    }

    private long dataFiles() throws IOException {
        try (Stream<Path> files = Files.walk(lake)) {
            return files.filter(file -> file.toString().endsWith(".parquet")).count();
        }
    }
}
