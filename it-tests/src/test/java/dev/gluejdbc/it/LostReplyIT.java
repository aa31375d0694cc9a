package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gluejdbc.compose.Fault;
import dev.gluejdbc.compose.HttpMessage;
import dev.gluejdbc.compose.Interceptor;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;

/** A request takes effect and its reply never arrives. The statement must still have its effect exactly once. */
class LostReplyIT extends OnStrictGlue {
    /** Two parts of an upload. */
    private static final String LARGE = "SELECT repeat('x', 1000) AS text FROM range(9000)";

    /** Loses the reply to each distinct request the first time. */
    private static Interceptor losingEachOnce(Interceptor server, Predicate<HttpMessage> changes) {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        return (request, upstream) -> (changes.test(request) && seen.add(request + request.text())
                        ? Fault.LOST_REPLY.before(server)
                        : server)
                .answer(request, upstream);
    }

    /** The next call of the operation takes effect, a rival then runs its statements, and the reply is lost. */
    private void loseReplyAndThen(String operation, String... rival) {
        onFirst(operation, Fault.LOST_REPLY.before((request, upstream) -> {
            HttpMessage reply = strict.answer(request, upstream);
            try (Connection other = DriverJar.connect(url())) {
                Sql.execute(other, rival);
            } catch (SQLException failure) {
                throw new IOException(failure);
            }
            return reply;
        }));
    }

    private static boolean completes(HttpMessage request) {
        return request.operation().equals("POST")
                && request.parameter("uploadId").isPresent();
    }

    private static HttpMessage s3Error(int status, String code) {
        return HttpMessage.reply(status, "application/xml", "<Error><Code>" + code + "</Code></Error>");
    }

    @Test
    void everyChangeToGlueIsMadeOnce() throws SQLException {
        String schema = lake.database() + "_other";
        glue.intercept(losingEachOnce(strict, request -> !request.operation().contains("Get")));
        execute(
                "CREATE SCHEMA " + schema,
                "ALTER SCHEMA %s SET (team = 'blue')".formatted(schema),
                "DROP SCHEMA " + schema,
                "CREATE TABLE t PARTITIONED BY (day) AS SELECT 1 AS id, 0 AS spare, 1 AS day",
                "ALTER TABLE t ADD COLUMN more INTEGER",
                "ALTER TABLE t DROP COLUMN spare",
                "INSERT INTO t VALUES (2, 2, 1), (3, 3, 2), (4, 4, 3)",
                "CALL glue_add_partition('t', {day: 4})",
                "CALL glue_set_partition_location('t', {day: 4}, '%s')".formatted(lake.location("t/four")),
                "CALL glue_rename_partition('t', {day: 2}, {day: 5})",
                "CALL glue_drop_partition('t', {day: 3})",
                "CREATE VIEW v AS SELECT 1 AS id",
                "CREATE OR REPLACE VIEW v AS FROM t",
                "CREATE TABLE gone (id INTEGER)",
                "DROP TABLE gone");

        assertThat(rows("FROM v")).containsExactly("1|NULL|1", "2|2|1", "3|3|5");
        assertThat(rows("SELECT day FROM glue_partitions('t')")).containsExactly("1", "4", "5");
        assertThat(rows("SHOW TABLES")).containsExactly("t", "v");
        List<String> sent =
                glue.takeRequests().stream().map(HttpMessage::operation).toList();
        assertThat(sent)
                .containsOnlyOnce(
                        "CreateDatabase", "UpdateDatabase", "DeleteDatabase", "CreatePartition", "DeleteTable");
        assertThat(sent).filteredOn("UpdateTable"::equals).hasSize(3);
    }

    @Test
    void aChangeThatDidNothingIsSentAgain() throws SQLException {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        glue.intercept(
                (request, upstream) -> (!request.operation().contains("Get") && seen.add(request + request.text())
                                ? Fault.ERROR.before(strict)
                                : strict)
                        .answer(request, upstream));
        String schema = lake.database() + "_other";
        execute(
                "CREATE SCHEMA " + schema,
                "DROP SCHEMA " + schema,
                "ALTER SCHEMA %s SET (team = 'blue')".formatted(lake.database()),
                "CREATE TABLE t PARTITIONED BY (day) AS SELECT 1 AS a, 2 AS b, 1 AS day",
                "CALL glue_replace_columns('t', {b: 'INTEGER', a: 'INTEGER'})",
                "CALL glue_rename_partition('t', {day: 1}, {day: 2})");
        assertThat(rows("FROM t")).containsExactly("2|1|2");
        execute("CALL glue_set_partition_location('t', {day: 2}, '%s')".formatted(lake.location("t/empty")));
        assertThat(rows("FROM t")).isEmpty();
        execute("DROP TABLE t");
        assertThat(rows("SHOW TABLES")).isEmpty();
        assertThat(sdk().getDatabase(get -> get.name(lake.database()))
                        .database()
                        .parameters())
                .containsEntry("team", "blue");
        assertThatThrownBy(() -> sdk().getDatabase(get -> get.name(schema)))
                .isInstanceOf(EntityNotFoundException.class);
    }

    @ParameterizedTest
    @EnumSource(names = {"CUT_HEAD", "CUT_BODY", "CUT_CHUNKS"})
    void aCutReplyIsNotTakenForOneWithoutErrors(Fault cut) throws SQLException {
        lake.createTable("t", ID, DAY);
        onFirst(
                "BatchCreatePartition",
                cut.before(
                        (request, upstream) -> HttpMessage.reply(
                                200,
                                PagedGlue.CONTENT_TYPE,
                                "{\"Errors\": [{\"PartitionValues\": [\"1\"], \"ErrorDetail\": {\"ErrorCode\": \"ThrottlingException\"}}]}")));
        execute("INSERT INTO t VALUES (5, 1)");
        assertThat(rows("FROM t")).containsExactly("5|1");
    }

    @Test
    void aChangeIsRecognisedBeneathARivals() throws SQLException {
        lake.createTable("t", ID, DAY);
        loseReplyAndThen(
                "UpdateTable", "ALTER TABLE t ADD COLUMN theirs INTEGER", "COMMENT ON COLUMN t.ours IS 'Seen'");
        execute("ALTER TABLE t ADD COLUMN ours INTEGER");
        assertThat(table("t").storageDescriptor().columns()).map(Column::name).containsExactly("id", "ours", "theirs");

        String alter = "ALTER SCHEMA " + lake.database();
        loseReplyAndThen("UpdateDatabase", alter + " SET (theirs = '2')");
        execute(alter + " SET (ours = '1')");
        assertThat(sdk().getDatabase(get -> get.name(lake.database()))
                        .database()
                        .parameters())
                .containsOnlyKeys("ours", "theirs");
    }

    @Test
    void aDropSparesWhatARivalHasCreatedUnderThatName() throws SQLException {
        lake.createTable("t", ID, DAY);
        lake.addPartitions("t", Map.of(List.of("1"), "t/old"));
        loseReplyAndThen("DeletePartition", "INSERT INTO t VALUES (5, 1)");
        execute("CALL glue_drop_partition('t', {day: 1})");
        assertThat(rows("FROM t")).containsExactly("5|1");

        loseReplyAndThen("DeleteTable", "CREATE TABLE t AS SELECT 6 AS id");
        execute("DROP TABLE t");
        assertThat(rows("FROM t")).containsExactly("6");
    }

    @Test
    void withoutRetriesAChangeIsLookedUpOrSaidToBeInDoubt() throws SQLException {
        lake.createTable("t", ID, DAY);
        execute("SET retries = 0");
        loseReplyAndThen("UpdateTable");
        execute("ALTER TABLE t ADD COLUMN more INTEGER");

        AtomicBoolean down = new AtomicBoolean();
        glue.intercept((request, upstream) -> {
            down.compareAndSet(false, request.operation().equals("UpdateTable"));
            return (down.get() ? Fault.LOST_REPLY.before(strict) : strict).answer(request, upstream);
        });
        assertThatThrownBy(() -> execute("ALTER TABLE t DROP COLUMN more"))
                .hasMessageContaining("may have taken effect");
    }

    @Test
    void everyRequestOfAnUploadIsRepeatedAndLeavesNothingElse() throws SQLException {
        s3.intercept(losingEachOnce(
                Interceptor.PASS, request -> Set.of("PUT", "POST", "DELETE").contains(request.operation())));
        execute("CREATE TABLE t WITH (format = 'csv') AS " + LARGE, "INSERT INTO t VALUES ('y')");

        assertThat(rows("SELECT count(*), sum(length(text)) FROM t")).containsExactly("9001|9000001");
        assertThat(files()).hasSize(2);
        assertThat(unfinishedUploads()).isEmpty();
    }

    @Test
    void aCopyKnowsItsOwnFileFromTheOneItReplaces() throws SQLException {
        String path = lake.location("copy.csv");
        String copy = "COPY (%s) TO '%s'".formatted(LARGE, path);
        execute("COPY (SELECT 'old' AS text) TO '%s'".formatted(path), "SET retries = 1");

        s3.intercept(
                (request, upstream) -> (completes(request) ? Fault.ERROR.before(Interceptor.PASS) : Interceptor.PASS)
                        .answer(request, upstream));
        assertThatThrownBy(() -> execute(copy)).hasMessageContaining("InternalError");
        assertThat(rows("FROM '%s'".formatted(path))).containsExactly("old");
        assertThat(unfinishedUploads()).isEmpty();

        // Unlike SeaweedFS, some stores forget an upload once it is complete.
        AtomicBoolean completed = new AtomicBoolean();
        s3.intercept((request, upstream) -> !completes(request)
                ? upstream.send(request)
                : completed.getAndSet(true)
                        ? s3Error(404, "NoSuchUpload")
                        : Fault.LOST_REPLY.before(Interceptor.PASS).answer(request, upstream));
        execute(copy);
        assertThat(rows("SELECT count(*) FROM '%s'".formatted(path))).containsExactly("9000");
    }

    @Test
    void aCopyNamesAnUploadThatMayBeSomeoneElses() throws SQLException {
        s3.intercept(
                losingEachOnce(Interceptor.PASS, request -> request.operation().equals("POST")));
        try (Statement statement = connection().createStatement()) {
            statement.execute("COPY (%s) TO '%s'".formatted(LARGE, lake.location("copy.csv")));
            assertThat(statement.getWarnings().getMessage())
                    .contains("unfinished upload of " + lake.location("copy.csv"));
        }
    }

    @Test
    void filesThatWereStoredBeforeAccessEndedAreAllNamed() throws SQLException {
        lake.createTable("t", ID, DAY);
        Set<String> stored = ConcurrentHashMap.newKeySet();
        s3.intercept((request, upstream) -> switch (request.operation()) {
            case "PUT" ->
                stored.add(request.key())
                        ? Fault.LOST_REPLY.before(Interceptor.PASS).answer(request, upstream)
                        : s3Error(403, "AccessDenied");
            case "DELETE" -> s3Error(403, "AccessDenied");
            case "HEAD" -> HttpMessage.reply(stored.isEmpty() ? 404 : 403, "application/xml", "");
            default -> upstream.send(request);
        });
        Throwable failure = catchThrowable(() -> execute("INSERT INTO t SELECT i, i FROM range(100) numbers(i)"));

        assertThat(files())
                .isNotEmpty()
                .allSatisfy(key -> assertThat(Leftover.isNamed(key, failure.getMessage()))
                        .as(key + " in " + failure.getMessage())
                        .isTrue());
    }
}
