package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Queries whose rows take several times the heap, in a JVM of their own. The expected values follow from arithmetic. */
class SmallHeapIT {
    private static final long ROWS = 1_000_003;

    /** The number of rows is prime, so {@code shuffled} takes each value of {@code id} once. */
    private static final String VIEW = """
            CREATE VIEW t AS
            SELECT id, id * 7919 %% %1$d AS shuffled, repeat('x', 40) || (id * 7919 %% %1$d) AS label FROM range(%1$d) AS ids(id);
            """.formatted(ROWS);

    private static Program.Exit run(Path folder, String sql) throws Exception {
        return Program.console()
                .withHeap("48m")
                .withInput("SET temp_directory = 'spill';" + VIEW + sql)
                .run(folder, "--format", "csv", "jdbc:glue:memory");
    }

    @Test
    void everyOperatorSpillsAndLeavesNoFile(@TempDir Path folder) throws Exception {
        Program.Exit exit = run(folder, """
                SELECT count(*) AS sorted FROM (SELECT row_number() OVER () AS place, * FROM (FROM t ORDER BY shuffled))
                WHERE label[41:] = (place - 1)::VARCHAR;
                SELECT count(*) AS different FROM (SELECT DISTINCT label FROM t);
                SELECT count(*) AS joined FROM t AS one JOIN t AS other USING (label) WHERE one.id >= other.id;
                SELECT count(*) AS summed FROM (SELECT *, sum(shuffled) OVER (ORDER BY shuffled) AS total FROM t)
                WHERE total = shuffled * (shuffled + 1) // 2 AND label[41:] = shuffled::VARCHAR;
                WITH kept AS MATERIALIZED (FROM t)
                SELECT (SELECT count(label) FROM kept) + (SELECT min(id) FROM kept) AS shared;
                """);

        assertThat(exit.err()).isEmpty();
        assertThat(exit.out().lines().filter(line -> !line.isEmpty()))
                .containsExactlyElementsOf(Stream.of("sorted", "different", "joined", "summed", "shared")
                        .flatMap(name -> Stream.of(name, Long.toString(ROWS)))
                        .toList());
        assertThat(folder.resolve("spill")).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({
        "len(list(label)), an aggregation",
        "mode(label), an aggregation",
        "string_agg(label) OVER (ORDER BY id), a window"
    })
    void oneGroupOrFrameThatOutgrowsMemoryFailsByName(String call, String operator, @TempDir Path folder)
            throws Exception {
        Program.Exit exit = run(folder, "SELECT %s FROM t;".formatted(call));

        assertThat(exit.err()).contains(operator, "memory_limit");
    }
}
