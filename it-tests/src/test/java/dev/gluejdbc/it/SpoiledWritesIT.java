package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.compose.Faults;
import dev.gluejdbc.compose.Interceptor;
import dev.gluejdbc.compose.LocalAws;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes side by side while 40% of the requests are spoiled. {@code -Dinserts} and {@code -Dseed} vary it. */
class SpoiledWritesIT extends OnStrictGlue {
    private static final int INSERTS = Integer.getInteger("inserts", 10);
    private static final long SEED = Long.getLong("seed", 1);
    private static final int AT_ONCE = 16;

    /** The text of every error and warning. */
    private final List<String> notices = new CopyOnWriteArrayList<>();

    /** @param failure empty after a success */
    private record Outcome(int insert, Optional<String> failure) {}

    /** One in ten makes a multipart upload. */
    private static boolean isLarge(int insert) {
        return insert % 10 == 9;
    }

    private static int rowsOf(int insert) {
        return isLarge(insert) ? 9000 : 30;
    }

    /** Into three partitions that rivals may be creating too, or into a table without partitions. */
    private static String sqlOf(int insert) {
        String rows = "SELECT %d, i, %s FROM range(%d) numbers(i)"
                .formatted(insert, isLarge(insert) ? "repeat('x', 1000)" : insert / 40 + " + i % 3", rowsOf(insert));
        return (isLarge(insert) ? "INSERT INTO flat (batch, id, text) " : "INSERT INTO parts (batch, id, day) ") + rows;
    }

    /** With few retries many statements fail, and so does much of their tidying up. */
    @ParameterizedTest
    @ValueSource(ints = {9, 2})
    void eachInsertLeavesAllOfItsRowsOrNoneOrNamesThem(int retries) throws Exception {
        execute(
                "CREATE TABLE parts (batch INTEGER, id INTEGER, day INTEGER) PARTITIONED BY (day)",
                "CREATE TABLE flat (batch INTEGER, id INTEGER, text VARCHAR) WITH (format = 'csv')");
        List<Outcome> outcomes = insertAll(retries);

        Map<Integer, List<String>> filesByInsert = filesByInsert();
        Set<String> visible =
                Set.copyOf(rows("SELECT batch, count(*), count(DISTINCT id) FROM (SELECT batch, id FROM parts"
                        + " UNION ALL SELECT batch, id FROM flat) GROUP BY batch"));
        for (Outcome outcome : outcomes) {
            List<String> files = filesByInsert.getOrDefault(outcome.insert(), List.of());
            int rows = rowsOf(outcome.insert());
            outcome.failure()
                    .ifPresentOrElse(
                            message -> assertThat(files).as(message).allMatch(key -> Leftover.isNamed(key, message)),
                            () -> assertThat(visible).contains("%d|%d|%d".formatted(outcome.insert(), rows, rows)));
        }
        List<String> failures =
                outcomes.stream().flatMap(outcome -> outcome.failure().stream()).toList();
        if (retries == 9) {
            assertThat(failures).hasSizeLessThan(INSERTS / 2);
        }
        assertThat(failures).allMatch(message -> message.startsWith("58030 "));
        assertThat(unfinishedUploads()).allMatch(key -> notices.stream().anyMatch(notice -> notice.contains(key)));
        System.out.printf(
                "%d inserts with %d retries: %d succeeded, %d failed and left nothing, %d named leftovers.%n",
                INSERTS,
                retries,
                INSERTS - failures.size(),
                failures.stream().filter(message -> !message.contains("behind")).count(),
                failures.stream().filter(message -> message.contains("behind")).count());
    }

    private List<Outcome> insertAll(int retries) throws Exception {
        BlockingQueue<Connection> connections = new LinkedBlockingQueue<>();
        for (int count = 0; count < Math.min(AT_ONCE, INSERTS); count++) {
            connections.add(DriverJar.connect(url() + "&retries=" + retries));
        }
        Faults faults = new Faults(SEED, 0.4, Faults.QUICK);
        glue.intercept(faults.before(strict));
        s3.intercept(faults.before(Interceptor.PASS));
        ExecutorService threads = Executors.newFixedThreadPool(connections.size());
        try {
            List<Callable<Outcome>> inserts = IntStream.range(0, INSERTS)
                    .<Callable<Outcome>>mapToObj(insert -> () -> insert(insert, connections))
                    .toList();
            List<Outcome> outcomes = new ArrayList<>();
            for (Future<Outcome> outcome : threads.invokeAll(inserts)) {
                outcomes.add(outcome.get());
            }
            System.out.println(faults);
            return outcomes;
        } finally {
            threads.shutdown();
            glue.intercept(strict);
            s3.intercept(Interceptor.PASS);
            for (Connection connection : connections) {
                connection.close();
            }
        }
    }

    private Outcome insert(int insert, BlockingQueue<Connection> connections) throws InterruptedException {
        Connection connection = connections.take();
        try (Statement statement = connection.createStatement()) {
            assertThat(statement.executeUpdate(sqlOf(insert))).isEqualTo(rowsOf(insert));
            for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
                notices.add(warning.getMessage());
            }
            return new Outcome(insert, Optional.empty());
        } catch (SQLException failure) {
            notices.add(failure.getMessage());
            return new Outcome(insert, Optional.of(failure.getSQLState() + " " + failure.getMessage()));
        } finally {
            connections.add(connection);
            // The proxy would otherwise keep every byte that was uploaded.
            s3.takeRequests();
        }
    }

    /** Whether or not they lie in a registered partition. */
    private Map<Integer, List<String>> filesByInsert() throws SQLException {
        Map<Integer, List<String>> files = new HashMap<>();
        for (String key : files()) {
            String path = "s3://" + LocalAws.BUCKET + "/" + key;
            String insert = key.endsWith(".csv")
                    ? lake.aws()
                            .s3()
                            .getObjectAsBytes(
                                    get -> get.bucket(LocalAws.BUCKET).key(key).range("bytes=0-20"))
                            .asUtf8String()
                            .split(",", 2)[0]
                    : rows("SELECT DISTINCT batch FROM read_parquet('%s')".formatted(path))
                            .get(0);
            files.computeIfAbsent(Integer.valueOf(insert), none -> new ArrayList<>())
                    .add(key);
        }
        return files;
    }
}
