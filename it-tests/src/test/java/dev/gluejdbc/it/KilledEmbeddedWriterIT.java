package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A JVM is killed while it changes an embedded catalog. {@code -Dkills} and {@code -Dseed} vary it. */
class KilledEmbeddedWriterIT {
    private static final int KILLS = Integer.getInteger("kills", 2);
    private static final long SEED = Long.getLong("seed", 1);

    /** @param after the table's rows, their sum, its partitions, their sum, and its data columns */
    private record Step(String sql, String after) {}

    private static final List<Step> STEPS = List.of(
            new Step(
                    "CREATE TABLE t PARTITIONED BY (day) AS SELECT 1 AS id, i AS day FROM range(100) numbers(i)",
                    "100|100|100|4950|1"),
            new Step("INSERT INTO t SELECT 2, i FROM range(50, 150) numbers(i)", "200|300|150|11175|1"),
            new Step("ALTER TABLE t ADD COLUMN more INTEGER", "200|300|150|11175|2"),
            new Step("CALL glue_rename_partition('t', {day: 0}, {day: 1000})", "200|300|150|12175|2"),
            new Step(
                    IntStream.range(200, 300)
                            .mapToObj("{action: 'add', partition: [{key: 'day', value: '%d'}]}"::formatted)
                            .collect(Collectors.joining(", ", "CALL glue_alter_table('t', [", "])")),
                    "200|300|250|37125|2"),
            new Step("CALL glue_drop_partition('t', {day: 50})", "198|297|249|37075|2"),
            new Step("DROP TABLE t", "no table"));

    @TempDir
    Path folder;

    static IntStream kills() {
        return IntStream.range(0, KILLS);
    }

    private static String stateOf(Connection connection) throws SQLException {
        return Sql.rows(connection, "SHOW TABLES").contains("t")
                ? Sql.rows(
                                connection,
                                "FROM (SELECT count(*), sum(id) FROM t), (SELECT count(*), sum(day) FROM glue_partitions('t')),"
                                        + " (SELECT len(columns) FROM glue_get_table_response('t'))")
                        .get(0)
                : "no table";
    }

    /** Two kills in three wait for the moment at which a write gives its files their names, which is a short one. */
    @ParameterizedTest
    @MethodSource("kills")
    void theStatementHasTakenEffectWhollyOrNotAtAll(int kill) throws Exception {
        SplittableRandom random = new SplittableRandom(SEED * 1000 + kill);
        boolean aimed = kill % 3 < 2;
        int fatal = aimed ? kill % 3 : random.nextInt(STEPS.size());
        String url = "jdbc:glue:local:" + folder;
        Path journal = folder.resolve("catalog/.journal");
        try (WriterProcess writer = new WriterProcess(url);
                Connection survivor = DriverJar.connect(url)) {
            for (Step step : STEPS.subList(0, fatal)) {
                Sql.execute(survivor, step.sql());
            }
            assertThat(writer.run("CREATE TABLE warm PARTITIONED BY (day) AS SELECT 1 AS id, 1 AS day"))
                    .isEqualTo(WriterProcess.OK);
            String before = stateOf(survivor);

            // From 1 to 500 milliseconds, and as often below 22 as above.
            long deadline = System.nanoTime() + (long) (1e6 * Math.pow(500, random.nextDouble()));
            writer.send(STEPS.get(fatal).sql());
            while (!writer.hasReplied() && (aimed ? !Files.exists(journal) : System.nanoTime() - deadline < 0)) {
                Thread.onSpinWait();
            }
            writer.kill();
            boolean interrupted = Files.exists(journal);
            boolean acknowledged = writer.reply().equals(WriterProcess.OK);

            String after = stateOf(survivor);
            if (after.equals(before) && !acknowledged && !interrupted) {
                Sql.execute(survivor, STEPS.get(fatal).sql());
            }
            assertThat(stateOf(survivor)).isEqualTo(STEPS.get(fatal).after());
            for (Step step : STEPS.subList(fatal + 1, STEPS.size())) {
                Sql.execute(survivor, step.sql());
                assertThat(stateOf(survivor)).as(step.sql()).isEqualTo(step.after());
            }
            System.out.printf(
                    "Step %d was killed %s its commit.%n",
                    fatal, interrupted ? "during" : after.equals(before) ? "before" : "after");
        }
    }
}
