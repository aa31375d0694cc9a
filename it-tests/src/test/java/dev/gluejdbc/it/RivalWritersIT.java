package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several JVMs change one catalog, each step at the same moment. {@code -Dwriters} and {@code -Drounds} vary it. */
class RivalWritersIT extends OnStrictGlue {
    private static final int WRITERS = Integer.getInteger("writers", 2);
    private static final int ROUNDS = Integer.getInteger("rounds", 2);

    private final List<WriterProcess> writers = new ArrayList<>();

    /** Glue takes each request in one step, whereas moto's threads can both find a name free. */
    @BeforeEach
    void takeOneRequestAtATime() {
        glue.intercept((request, upstream) -> {
            synchronized (this) {
                return strict.answer(request, upstream);
            }
        });
    }

    @AfterEach
    void endWriters() {
        writers.forEach(WriterProcess::close);
    }

    /** In the statements, {@code #} stands for the writer's number. Each writer goes on at its own pace. */
    private List<String> race(String... statements) throws IOException {
        for (int writer = 0; writer < WRITERS; writer++) {
            for (String sql : statements) {
                writers.get(writer).send(sql.replace("#", Integer.toString(writer)));
            }
        }
        List<String> replies = new ArrayList<>();
        for (WriterProcess writer : writers) {
            for (int count = 0; count < statements.length; count++) {
                replies.add(writer.reply());
            }
        }
        return replies;
    }

    private void allSucceed(String... statements) throws IOException {
        assertThat(race(statements)).containsOnly(WriterProcess.OK);
    }

    private int winnerOf(String sql, String statesOfLosers) throws IOException {
        List<String> replies = race(sql);
        assertThat(replies)
                .containsOnlyOnce(WriterProcess.OK)
                .allMatch(
                        reply -> reply.equals(WriterProcess.OK) || reply.matches("(%s) .*".formatted(statesOfLosers)));
        return replies.indexOf(WriterProcess.OK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"embedded", "glue"})
    void nothingIsLost(String catalog) throws Exception {
        String url = catalog.equals("glue") ? url() : "jdbc:glue:local:" + folder.resolve("lake");
        for (int writer = 0; writer < WRITERS; writer++) {
            writers.add(new WriterProcess(url));
        }
        allSucceed("CREATE TABLE IF NOT EXISTS t (id INTEGER, day INTEGER) PARTITIONED BY (day)");
        try (Connection reader = DriverJar.connect(url)) {
            for (int round = 0; round < ROUNDS; round++) {
                shareATable(round);
                contendForATable(round, reader);
            }
            int changes = WRITERS * ROUNDS;
            assertThat(Sql.rows(reader, "SELECT count(*), count(DISTINCT id) FROM t"))
                    .containsExactly("%d|%d".formatted(20 * changes, 20 * changes));
            assertThat(Sql.rows(reader, "FROM glue_partitions('t')")).hasSize(3 * ROUNDS + changes);
            assertThat(Sql.rows(
                            reader,
                            "SELECT len(columns), len(list_filter(map_keys(parameters), lambda key: key LIKE 'mark%'))"
                                    + " FROM glue_get_table_response('t')"))
                    .containsExactly("%d|%d".formatted(1 + changes, changes));
        }
    }

    private void shareATable(int round) throws IOException {
        String insert =
                "INSERT INTO t (id, day) SELECT (%d * 100 + #) * 100 + i, %d + i %% 2 FROM range(%d, %d) numbers(i)";
        allSucceed(
                insert.formatted(round, 2 * round, 0, 10),
                "ALTER TABLE t ADD COLUMN column%d_# INTEGER".formatted(round),
                insert.formatted(round, 2 * round, 10, 20),
                "ALTER TABLE t SET (mark%d_# = 'set')".formatted(round),
                "CALL glue_add_partition('t', {day: %d}, if_not_exists := true)".formatted(-1 - round),
                "CALL glue_add_partition('t', {day: %d + #})".formatted(10_000 + 100 * round));
        allSucceed("CREATE OR REPLACE VIEW view%d AS SELECT # AS writer".formatted(round));
    }

    private void contendForATable(int round, Connection reader) throws IOException, SQLException {
        String table = "prize" + round;
        int creator = winnerOf(
                "CREATE TABLE %s PARTITIONED BY (day) AS SELECT # AS writer, i AS day FROM range(3) numbers(i)"
                        .formatted(table),
                "42P07|42710");
        int renamer = winnerOf("CALL glue_rename_partition('%s', {day: 0}, {day: 10 + #})".formatted(table), "42704");
        allSucceed("CALL glue_drop_partition('%s', {day: 1}, if_exists := true)".formatted(table));
        assertThat(Sql.rows(reader, "FROM " + table)).containsExactly(creator + "|2", creator + "|" + (10 + renamer));
        winnerOf("DROP TABLE " + table, "42P01");
    }
}
