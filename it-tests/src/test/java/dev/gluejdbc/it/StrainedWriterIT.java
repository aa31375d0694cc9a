package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A write that runs short of heap or disk succeeds within what there is, or fails clearly and loses nothing. */
class StrainedWriterIT {
    @TempDir
    Path folder;

    private String url() {
        return "jdbc:glue:local:" + folder.resolve("lake");
    }

    private List<String> rows(String query) throws SQLException {
        try (Connection connection = DriverJar.connect(url())) {
            return Sql.rows(connection, query);
        }
    }

    /** The process would end at an OutOfMemoryError, even at one that is caught. */
    @Test
    void wideRowsAndManyPartitionsFitOrAreRefused() throws Exception {
        String columns = IntStream.range(0, 3000)
                .mapToObj(column -> "i + %d AS c%d".formatted(column, column))
                .collect(Collectors.joining(", "));
        try (WriterProcess writer = new WriterProcess(url())) {
            assertThat(writer.run("CREATE TABLE wide AS SELECT " + columns + " FROM range(5000) numbers(i)"))
                    .isEqualTo(WriterProcess.OK);
            assertThat(writer.run("CREATE TABLE long AS SELECT repeat('x', 150000) AS text FROM range(2048)"))
                    .isEqualTo(WriterProcess.OK);
            assertThat(
                            writer.run(
                                    "CREATE TABLE many PARTITIONED BY (day) AS SELECT i, i AS day FROM range(1000000) numbers(i)"))
                    .startsWith("53200 ")
                    .contains("partitions");
        }
        assertThat(rows("SHOW TABLES")).containsExactly("long", "wide");
        assertThat(rows("SELECT c2999 - 2999 FROM wide")).isEqualTo(rows("FROM range(5000)"));
        assertThat(rows("SELECT count(DISTINCT filename) FROM wide")).containsExactly("2");
        assertThat(rows("SELECT count(*), min(length(text)) FROM long")).containsExactly("2048|150000");
    }

    /** To its writer, a limit on the size of files is a disk that fills up in the middle of one. */
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFileThatOutgrowsTheDiskLeavesWhatWasThere() throws Exception {
        Path copy = folder.resolve("copy.csv");
        String large = "SELECT md5(i::VARCHAR) AS text FROM range(100000) numbers(i)";
        try (WriterProcess writer = new WriterProcess(url(), "sh", "-c", "ulimit -f 1024 && exec \"$@\"", "sh")) {
            assertThat(writer.run("CREATE TABLE t AS SELECT 'old' AS text")).isEqualTo(WriterProcess.OK);
            assertThat(writer.run("COPY t TO '%s'".formatted(copy))).isEqualTo(WriterProcess.OK);
            List<Path> before = files();
            for (String sql : List.of(
                    "INSERT INTO t " + large,
                    "CREATE TABLE u AS " + large,
                    "COPY (%s) TO '%s'".formatted(large, copy))) {
                assertThat(writer.run(sql)).startsWith("58030 Cannot write " + folder);
                assertThat(files()).isEqualTo(before);
            }
        }
        assertThat(rows("FROM t")).containsExactly("old");
        assertThat(copy).hasContent("text\nold\n");
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
