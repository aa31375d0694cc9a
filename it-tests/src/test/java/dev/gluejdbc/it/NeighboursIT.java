package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.gluejdbc.compose.LocalAws;
import java.io.File;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3AsyncClient;

/** The jar beside other copies of its libraries, and of itself. */
class NeighboursIT extends OnServers {
    private static final int ROUNDS = 5;

    /** Uses its own SDK, Netty and zstd-jni while the driver writes and reads. */
    public static final class Host implements ExecutionInterceptor {
        public static void main(String[] arguments) throws SQLException {
            try (S3AsyncClient own = S3AsyncClient.builder()
                            .region(Region.of(LocalAws.REGION))
                            .endpointOverride(URI.create(arguments[1]))
                            .forcePathStyle(true)
                            .build();
                    Connection connection = DriverManager.getConnection(arguments[0])) {
                Sql.execute(
                        connection,
                        "CREATE TABLE blocks WITH ('parquet.compression' = 'zstd') AS SELECT 40 AS n",
                        "CREATE TABLE stream WITH (format = 'json', 'write.compression' = 'zstd') AS SELECT 2 AS n");
                System.out.println(Sql.rows(connection, "SELECT blocks.n + stream.n FROM blocks, stream"));
                own.headBucket(head -> head.bucket(LocalAws.BUCKET)).join();
                byte[] text = "own zstd".getBytes(StandardCharsets.UTF_8);
                System.out.println(
                        new String(Zstd.decompress(Zstd.compress(text), text.length), StandardCharsets.UTF_8));
            }
        }

        @Override
        public void beforeExecution(Context.BeforeExecution context, ExecutionAttributes attributes) {
            System.out.println(context.request().getClass().getSimpleName());
        }
    }

    /** Whichever zstd-jni is first serves both, and the tests' is years older than the driver's. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aHostKeepsItsOwnLibrariesAndItsInterceptorSeesNoneOfOurRequests(boolean driverFirst) throws Exception {
        Path handlers = Files.createDirectories(folder.resolve("software/amazon/awssdk/global/handlers"));
        Files.writeString(handlers.resolve("execution.interceptors"), Host.class.getName());
        List<String> classPath = new ArrayList<>(
                List.of(DriverJar.PATH.toString(), folder.toString(), System.getProperty("java.class.path")));
        if (!driverFirst) {
            Collections.reverse(classPath);
        }

        Program.Exit exit = Program.onClassPath(String.join(File.pathSeparator, classPath), Host.class.getName())
                .run(folder, url(), lake.aws().s3Endpoint().toString());

        assertThat(exit.out().lines()).as(exit.err()).containsExactly("[42]", "HeadBucketRequest", "own zstd");
    }

    @Test
    void twoClassLoadersWriteToOneCatalogAtOnceAndOneOutlivesTheOther() throws Exception {
        String local = "jdbc:glue:local:" + folder.resolve("lake");
        execute("ATTACH '%s' AS shared (TYPE local)".formatted(folder.resolve("lake")));
        execute(
                "CREATE TABLE shared.default.t (n INTEGER, k INTEGER) PARTITIONED BY (k) WITH ('parquet.compression' = 'zstd')");
        createEvents(2);

        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {DriverJar.PATH.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
            Driver other = ServiceLoader.load(Driver.class, loader).findFirst().orElseThrow();
            try (Connection theirs = other.connect(local, new Properties());
                    Connection theirsOnGlue = other.connect(url(), new Properties());
                    Connection ours = DriverJar.connect(local)) {
                assertThat(theirs.getClass()).isNotEqualTo(ours.getClass());
                FutureTask<List<String>> beside = new FutureTask<>(() -> {
                    insertPartitions(theirs, 0);
                    return Sql.rows(theirsOnGlue, "SELECT sum(id) FROM events");
                });
                new Thread(beside).start();
                insertPartitions(ours, ROUNDS);
                assertThat(beside.get()).containsExactly("6");
            }
        }

        assertThat(rows("SELECT sum(n), count(DISTINCT k), (SELECT sum(id) FROM events) FROM shared.default.t"))
                .containsExactly("10|10|6");
    }

    private static void insertPartitions(Connection connection, int first) throws SQLException {
        for (int key = first; key < first + ROUNDS; key++) {
            Sql.execute(connection, "INSERT INTO t VALUES (1, " + key + ")");
        }
    }
}
