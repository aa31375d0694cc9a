package dev.gluejdbc.it;

import dev.gluejdbc.compose.LocalAws;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;

/** The one pair of servers that all tests share. It starts on first use and ends with this JVM. */
public final class TestServers {
    private static final String UNAVAILABLE = "neither Docker nor micromamba is available to run moto and SeaweedFS";

    private static @Nullable LocalAws servers;
    private static int skipped;

    private TestServers() {}

    /** Skips the calling test where the servers cannot run, or fails it under {@code CI=true}. */
    public static synchronized LocalAws get() throws IOException, InterruptedException {
        if (servers == null) {
            servers = LocalAws.open(LocalAws.defaultChoice().orElseGet(TestServers::skip));
        }
        return servers;
    }

    private static String skip() {
        if (Boolean.parseBoolean(System.getenv("CI"))) {
            throw new AssertionError("CI must run every test, but " + UNAVAILABLE + ".");
        }
        System.err.printf("%n!!! SKIPPED a test of Glue and S3 (%d so far): %s.%n%n", ++skipped, UNAVAILABLE);
        return Assumptions.abort(UNAVAILABLE);
    }
}
