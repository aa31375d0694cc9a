package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.compose.Fault;
import dev.gluejdbc.compose.HttpMessage;
import dev.gluejdbc.compose.Interceptor;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.utils.DateUtils;

/** A fault that passes changes no result, and one that stays fails only its statement. */
class RetriesIT extends OnServers {
    private static final String QUERY = "SELECT sum(id) FROM events";
    private static final String SHORT_SILENCE = "&network_timeout_millis=250";
    private static final Duration AHEAD = Duration.ofMinutes(10);

    @BeforeEach
    void createTable() throws Exception {
        createEvents(2);
    }

    /** A GET's first attempt and its repeats take different clients, so each range is spoiled once for either. */
    @ParameterizedTest
    @EnumSource
    void everyKindOfReadOutlastsAFault(Fault fault) throws Exception {
        String text = lake.location("numbers.csv.gz");
        execute("COPY (SELECT range AS id, md5(range::VARCHAR) FROM range(30000)) TO '" + text + "'");
        Set<String> spoiled = ConcurrentHashMap.newKeySet();
        Set<String> operations = ConcurrentHashMap.newKeySet();
        Interceptor once = (request, upstream) -> {
            operations.add(request.operation());
            boolean isNew = spoiled.add(request.operation()
                    + request.header("Range")
                    + request.header("amz-sdk-invocation-id").isEmpty());
            return (isNew ? fault.before(Interceptor.PASS) : Interceptor.PASS).answer(request, upstream);
        };
        glue.intercept(once);
        s3.intercept(once);

        try (Connection connection = DriverJar.connect(url() + (fault.isStall() ? SHORT_SILENCE : ""))) {
            assertThat(Sql.rows(connection, QUERY)).containsExactly("6");
            assertThat(Sql.rows(connection, "SHOW TABLES")).containsExactly("events");
            assertThat(Sql.rows(connection, "SELECT count(*), sum(id) FROM '" + text + "'"))
                    .containsExactly("30000|449985000");
        }
        assertThat(operations)
                .contains(
                        "GetDatabase", "GetTable", "GetTables", "GetPartitions", "ListObjectsV2", "GetObject", "HEAD");
    }

    @ParameterizedTest
    @CsvSource({
        "GetTable, THROTTLE, ThrottlingException",
        "GetPartitions, CUT_HEAD, failed",
        "ListObjectsV2, ERROR, InternalError",
        "GetObject, THROTTLE, SlowDown",
        "GetObject, STALL_IN_BODY, network_timeout_millis"
    })
    void aFaultThatStaysIsReportedAfterTheLastRepeat(String operation, Fault fault, String reason) throws Exception {
        try (Connection connection = DriverJar.connect(url() + "&retries=2")) {
            assertThat(Sql.rows(connection, "SELECT count(*) FROM glob('" + lake.location("events/*/*") + "')"))
                    .containsExactly("2");
            Sql.execute(connection, "SET network_timeout_millis = " + (fault.isStall() ? 500 : 0));
            AtomicInteger attempts = spoil(operation, fault, Integer.MAX_VALUE);

            assertThatThrownBy(() -> Sql.rows(connection, QUERY + " WHERE day = 1"))
                    .hasMessageContainingAll("events", reason, "tried 3 times", "setting retries")
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            failure -> assertThat(failure.getSQLState()).isEqualTo("58030"));
            assertThat(attempts).hasValue(3);

            spoil(operation, fault, 0);
            Sql.execute(connection, "RESET network_timeout_millis");
            assertThat(Sql.rows(connection, QUERY)).containsExactly("6");
        }
    }

    @Test
    void theDeadlineEndsRepeatsThatTheirNumberWouldAllow() throws Exception {
        execute("SET retries = 1000", "SET retry_deadline_seconds = 1");
        spoil("ListObjectsV2", Fault.RESET, Integer.MAX_VALUE);

        assertThatThrownBy(() -> rows(QUERY)).hasMessageContainingAll("events", "setting retry_deadline_seconds");
    }

    @Test
    void aServerThatHasAnsweredIsNotTakenForAbsentAfterSomeStalls() throws Exception {
        try (Connection connection = DriverJar.connect(url() + SHORT_SILENCE)) {
            spoil("GetPartitions", Fault.STALL, 4);

            assertThat(Sql.rows(connection, QUERY)).containsExactly("6");
        }
    }

    /** Connecting gives up long before Glue's usual silence is over. */
    @Test
    void aStalledLookupIsRepeatedEarly() throws Exception {
        AtomicInteger attempts = spoil("GetDatabase", Fault.STALL, 1);

        assertThat(connection().getSchema()).isEqualTo(lake.database());
        assertThat(attempts).hasValueGreaterThan(1);
    }

    /** The usual silence would end the attempt only after the deadline of the query. */
    @Test
    void aReadWhoseReplyDoesNotBeginIsRepeatedEarly() throws Exception {
        spoil("GetObject", Fault.STALL, 1);

        try (Statement statement = connection().createStatement()) {
            statement.setQueryTimeout(9);
            assertThat(Sql.rows(statement.executeQuery(QUERY))).containsExactly("6");
        }
    }

    @Test
    void aWrongClockIsAllowedForAndHidesNoWrongKey() throws Exception {
        glue.intercept(withClockAhead(() -> OnStrictGlue.glueError("InvalidSignatureException")));
        s3.intercept(withClockAhead(
                () -> HttpMessage.reply(403, "application/xml", "<Error><Code>RequestTimeTooSkewed</Code></Error>")));
        try (Connection connection = DriverJar.connect(url() + "&retries=0")) {
            assertThat(Sql.rows(connection, QUERY)).containsExactly("6");
            Sql.execute(connection, "INSERT INTO events VALUES (4, 9)");
            assertThat(Sql.rows(connection, QUERY)).containsExactly("10");

            glue.intercept((request, upstream) -> withServersDate(OnStrictGlue.glueError("InvalidSignatureException")));
            assertThatThrownBy(() -> Sql.rows(connection, QUERY))
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            failure -> assertThat(failure.getSQLState()).isEqualTo("28000"));
        }
    }

    /** A server whose clock is ten minutes ahead of ours, and which allows a signature five. */
    private static Interceptor withClockAhead(Supplier<HttpMessage> refusal) {
        DateTimeFormatter signed = DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmssX");
        return (request, upstream) -> {
            Duration age = Duration.between(
                    signed.parse(request.header("X-Amz-Date"), Instant::from),
                    Instant.now().plus(AHEAD));
            return withServersDate(age.abs().toMinutes() < 5 ? upstream.send(request) : refusal.get());
        };
    }

    private static HttpMessage withServersDate(HttpMessage reply) {
        reply.setHeader("Date", DateUtils.formatRfc822Date(Instant.now().plus(AHEAD)));
        return reply;
    }

    /** Spoils so many requests of an operation, and counts all of them. */
    private AtomicInteger spoil(String operation, Fault fault, int times) {
        AtomicInteger attempts = new AtomicInteger();
        Interceptor spoiling =
                (request, upstream) -> request.operation().equals(operation) && attempts.getAndIncrement() < times
                        ? fault.before(Interceptor.PASS).answer(request, upstream)
                        : upstream.send(request);
        glue.intercept(spoiling);
        s3.intercept(spoiling);
        return attempts;
    }
}
