package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.glue.model.Column;

/** Someone else changes an entry between our reading it and our changing it, or a change fails half way. */
class ConcurrentChangeIT extends OnStrictGlue {
    @BeforeEach
    void createTable() {
        lake.createTable("t", ID, DAY);
    }

    /** Runs a statement on another connection just before our next call of the operation arrives. */
    private void before(String operation, String sql) {
        onFirst(operation, (request, upstream) -> {
            runElsewhere(sql);
            return strict.answer(request, upstream);
        });
    }

    private void runElsewhere(String sql) throws IOException {
        try (Connection other = DriverJar.connect(url())) {
            Sql.execute(other, sql);
        } catch (SQLException failure) {
            throw new IOException(failure);
        }
    }

    private void assertFails(String sql, String state) {
        assertThatThrownBy(() -> execute(sql))
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState()).isEqualTo(state));
    }

    @Test
    void bothOfTwoChangesToATableAreKept() throws SQLException {
        before("UpdateTable", "ALTER TABLE t ADD COLUMN theirs INTEGER");

        execute("ALTER TABLE t ADD COLUMN ours INTEGER");

        assertThat(table("t").storageDescriptor().columns()).map(Column::name).containsExactly("id", "theirs", "ours");
    }

    @Test
    void aChangeIsCheckedAgainAgainstTheEntryThatWon() {
        before("UpdateTable", "ALTER TABLE t ADD COLUMN more VARCHAR");

        assertFails("ALTER TABLE t ADD COLUMN more INTEGER", "42701");

        assertThat(table("t").storageDescriptor().columns()).map(Column::type).containsExactly("bigint", "string");
    }

    @Test
    void aChangeThatAlwaysLosesFails() {
        glue.intercept((request, upstream) -> request.operation().equals("UpdateTable")
                ? glueError("ConcurrentModificationException")
                : strict.answer(request, upstream));

        assertFails("ALTER TABLE t SET (a = 'b')", "40001");
    }

    @Test
    void aPartitionThatSomeoneAddsElsewhereMeanwhileIsNotReportedAsOurs() throws SQLException {
        before(
                "BatchCreatePartition",
                "CALL glue_add_partition('t', {day: 1}, location := '%s')".formatted(lake.location("theirs")));
        assertFails("CALL glue_add_partition('t', {day: 1})", "42710");

        before(
                "BatchCreatePartition",
                "CALL glue_add_partition('t', {day: 2}, location := '%s')".formatted(lake.location("theirs2")));
        assertFails("INSERT INTO t VALUES (1, 2)", "40001");

        before("BatchCreatePartition", "INSERT INTO t VALUES (2, 3)");
        execute("INSERT INTO t VALUES (3, 3)");

        assertThat(rows("FROM t ORDER BY id")).containsExactly("2|3", "3|3");
    }

    @Test
    void anInsertDoesNotRegisterADirectoryThatARenameHasTakenMeanwhile() throws SQLException {
        AtomicBoolean raced = new AtomicBoolean();
        s3.intercept((request, upstream) -> {
            if (request.operation().equals("PUT") && !raced.getAndSet(true)) {
                runElsewhere("INSERT INTO t VALUES (2, 1); CALL glue_rename_partition('t', {day: 1}, {day: 2})");
            }
            return upstream.send(request);
        });

        assertFails("INSERT INTO t VALUES (1, 1)", "40001");

        assertThat(rows("FROM t")).containsExactly("2|2");
        assertThat(partitions("t")).hasSize(1);
    }

    @Test
    void aRenameOntoAPartitionThatHasJustAppearedKeepsBoth() throws SQLException {
        lake.addPartitions("t", Map.of(List.of("1"), "t/one"));
        before("CreatePartition", "CALL glue_add_partition('t', {day: 2})");

        assertFails("CALL glue_rename_partition('t', {day: 1}, {day: 2})", "42710");

        assertThat(rows("FROM glue_partitions('t')"))
                .containsExactly("1|" + lake.location("t/one"), "2|" + lake.location("t/day=2"));
    }

    @Test
    void aSchemaThatVanishesDuringAListingIsLeftOut() throws SQLException {
        String doomed = lake.database() + "_doomed";
        execute("CREATE SCHEMA " + doomed, "CREATE VIEW " + doomed + ".v AS SELECT 1 AS id");
        glue.intercept((request, upstream) ->
                request.operation().equals("GetTables") && request.text().contains(doomed)
                        ? glueError("EntityNotFoundException")
                        : strict.answer(request, upstream));

        assertThat(rows(
                        "SELECT table_name FROM duckdb_columns() WHERE schema_name IN ('%s', '%s') AND column_name = 'id'"
                                .formatted(doomed, lake.database())))
                .containsExactly("t");
    }

    @Test
    void anInsertOutlivesANewColumnButNotANewTable() throws SQLException {
        before("GetPartitions", "ALTER TABLE t ADD COLUMN more INTEGER");
        execute("INSERT INTO t VALUES (1, 1)");
        assertThat(rows("FROM t")).containsExactly("1|NULL|1");

        before("GetPartitions", "DROP TABLE t; CREATE TABLE t (word VARCHAR, day INTEGER) PARTITIONED BY (day)");
        assertFails("INSERT INTO t VALUES (2, 2, 2)", "40001");
        assertThat(partitions("t")).isEmpty();
        assertThat(files()).hasSize(1);
    }

    @Test
    void aPartitionThatTwoInsertsMakeGetsTheNewerColumns() throws SQLException {
        execute("ALTER TABLE t ADD COLUMN more INTEGER");
        onFirst("BatchCreatePartition", (request, upstream) -> {
            sdk().createPartition(create -> create.databaseName(lake.database())
                    .tableName("t")
                    .partitionInput(input -> input.values("1")
                            .storageDescriptor(table("t").storageDescriptor().toBuilder()
                                    .columns(ID)
                                    .location(lake.location("t/day=1"))
                                    .build())));
            return strict.answer(request, upstream);
        });
        execute("INSERT INTO t VALUES (1, 1, 1)");
        assertThat(partitions("t").get(0).storageDescriptor().columns())
                .map(Column::name)
                .containsExactly("id", "more");
    }

    @Test
    void ofTwoRenamesOfOnePartitionTheSlowerFails() throws SQLException {
        execute("INSERT INTO t VALUES (1, 1)");
        before("DeletePartition", "CALL glue_rename_partition('t', {day: 1}, {day: 3})");
        assertFails("CALL glue_rename_partition('t', {day: 1}, {day: 2})", "42704");
        assertThat(rows("FROM t")).containsExactly("1|3");
    }

    @Test
    void ifExistsAndOrReplaceAlsoExcuseALostRace() throws SQLException {
        lake.addPartitions("t", Map.of(List.of("1"), "t/one"));
        before("DeletePartition", "CALL glue_drop_partition('t', {day: 1})");
        execute("CALL glue_drop_partition('t', {day: 1}, if_exists := true)");

        before("CreateTable", "CREATE VIEW v AS SELECT 'theirs' AS owner");
        execute("CREATE OR REPLACE VIEW v AS SELECT 'ours' AS owner");
        assertThat(rows("FROM v")).containsExactly("ours");
    }

    @Test
    void aRetriedCreationDoesNotTakeAnotherRunsTableForItsOwn() throws SQLException {
        onFirst("CreateTable", (request, upstream) -> {
            try (Connection other = DriverJar.connect(url())) {
                Sql.execute(other, "CREATE TABLE u (id INTEGER) WITH (location = '%s')".formatted(lake.location("u")));
            } catch (SQLException failure) {
                throw new IOException(failure);
            }
            throw new IOException("Dropped on purpose.");
        });

        assertFails("CREATE TABLE u WITH (location = '%s') AS SELECT 5 AS id".formatted(lake.location("u")), "42P07");
        assertThat(rows("FROM u")).isEmpty();
    }

    @Test
    void aTableThatWasStoredThoughItsCreationSeemedToFailIsRemoved() {
        onFirst("CreateTable", (request, upstream) -> {
            strict.answer(request, upstream);
            return glueError("InvalidInputException");
        });

        assertThatThrownBy(() -> execute("CREATE TABLE u AS SELECT 5 AS id")).hasMessageContaining("On purpose");
        assertFails("FROM u", "42P01");
    }

    @Test
    void aRenameThatFailsHalfWayIsUndoneOrSaysSo() throws SQLException {
        lake.addPartitions("t", Map.of(List.of("1"), "t/one"));
        onFirst("DeletePartition", (request, upstream) -> glueError("AccessDeniedException"));
        assertFails("CALL glue_rename_partition('t', {day: 1}, {day: 2})", "42501");
        assertThat(rows("SELECT day FROM glue_partitions('t')")).containsExactly("1");

        onFirst("DeletePartition", (request, upstream) -> {
            strict.answer(request, upstream);
            return glueError("InvalidInputException");
        });
        execute("CALL glue_rename_partition('t', {day: 1}, {day: 2})");
        assertThat(rows("SELECT day FROM glue_partitions('t')")).containsExactly("2");

        glue.intercept((request, upstream) -> request.operation().equals("DeletePartition")
                ? glueError("AccessDeniedException")
                : strict.answer(request, upstream));
        assertThatThrownBy(() -> execute("CALL glue_rename_partition('t', {day: 2}, {day: 3})"))
                .hasMessageContaining("partitions [2] and [3] both exist");
    }
}
