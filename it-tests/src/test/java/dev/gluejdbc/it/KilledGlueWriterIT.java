package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.bench.DuckDb;
import dev.gluejdbc.compose.HttpMessage;
import dev.gluejdbc.compose.Interceptor;
import dev.gluejdbc.compose.LocalAws;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;
import software.amazon.awssdk.services.glue.model.Table;

/**
 * Between any two requests of a writer, S3 holds only whole files, and each partition has one. Then a JVM is killed at
 * one of those moments. {@code -Dkills} and {@code -Dseed} vary it; {@value #CHANGES} kills try every moment.
 */
class KilledGlueWriterIT extends OnStrictGlue {
    private static final int KILLS = Integer.getInteger("kills", 1);
    private static final long SEED = Long.getLong("seed", 1);

    private static final List<String> SCRIPT = List.of(
            "CREATE TABLE t PARTITIONED BY (day) AS SELECT i AS id, i % 3 AS day FROM range(30) numbers(i)",
            "INSERT INTO t SELECT i, 2 + i % 3 FROM range(30) numbers(i)",
            "CALL glue_rename_partition('t', {day: 0}, {day: 9})",
            "CREATE TABLE large WITH (format = 'csv') AS SELECT repeat('x', 999) AS text FROM range(9000)");

    /** The requests of the script that change something. */
    private static final int CHANGES = 16;

    private final Set<String> whole = new HashSet<>();
    private final List<String> flaws = new ArrayList<>();
    private int changes;

    static IntStream kills() {
        return IntStream.range(0, KILLS);
    }

    /** Lets changes through one at a time and inspects the lake after each, until the fatal one. */
    private Interceptor inspecting(Interceptor server, int fatal, Runnable kill) {
        return (request, upstream) -> {
            if (request.operation().matches(".*(Get|GET|List|HEAD).*")) {
                return server.answer(request, upstream);
            }
            synchronized (this) {
                HttpMessage reply = server.answer(request, upstream);
                if (++changes == fatal) {
                    kill.run();
                }
                inspect(request.toString());
                return reply;
            }
        };
    }

    private synchronized void inspect(String moment) throws IOException {
        List<String> files = files();
        for (String key : files) {
            if (whole.add(key) && !isWhole(key)) {
                flaws.add("After %s, %s is not whole.".formatted(moment, key));
            }
        }
        for (Table table :
                sdk().getTables(list -> list.databaseName(lake.database())).tableList()) {
            Stream<StorageDescriptor> places = table.partitionKeys().isEmpty()
                    ? Stream.of(table.storageDescriptor())
                    : partitions(table.name()).stream().map(Partition::storageDescriptor);
            places.map(place -> place.location().replaceFirst("s3://[^/]+/", "") + "/")
                    .filter(prefix -> files.stream().noneMatch(key -> key.startsWith(prefix)))
                    .forEach(prefix -> flaws.add("After %s, %s has no data.".formatted(moment, prefix)));
        }
    }

    private boolean isWhole(String key) throws IOException {
        Path copy = folder.resolve(UUID.randomUUID().toString());
        lake.aws().s3().getObject(get -> get.bucket(LocalAws.BUCKET).key(key), copy);
        try {
            return key.endsWith(".csv")
                    ? Files.size(copy) == 9_000_000
                    : Sql.rows(duckDb, "FROM read_parquet(%s)".formatted(DuckDb.literal(copy)))
                                    .size()
                            == 10;
        } catch (SQLException unreadable) {
            return false;
        }
    }

    private void watch(int fatal, Runnable kill) {
        glue.intercept(inspecting(strict, fatal, kill));
        s3.intercept(inspecting(Interceptor.PASS, fatal, kill));
    }

    @Test
    void theLakeIsInOrderAfterEachRequest() throws SQLException {
        watch(0, () -> {});
        execute(SCRIPT.toArray(String[]::new));
        synchronized (this) {
            assertThat(changes).isEqualTo(CHANGES);
            assertThat(flaws).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("kills")
    void andAfterAKill(int kill) throws Exception {
        int fatal = 1 + (new SplittableRandom(SEED).nextInt(CHANGES) + kill) % CHANGES;
        try (WriterProcess writer = new WriterProcess(url())) {
            watch(fatal, writer::kill);
            SCRIPT.forEach(writer::send);
            List<String> replies = new ArrayList<>();
            for (int count = 0; count < SCRIPT.size(); count++) {
                replies.add(writer.reply());
            }
            assertThat(replies).last().isEqualTo("The process has ended.");
        }
        synchronized (this) {
            inspect("the kill");
            assertThat(changes).isGreaterThanOrEqualTo(fatal);
            assertThat(flaws).isEmpty();
        }
        for (String table : rows("SHOW TABLES")) {
            assertThat(rows("SELECT count(*) % 10 FROM " + table)).containsExactly("0");
        }
    }
}
