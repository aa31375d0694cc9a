package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.compose.LocalAws;
import dev.gluejdbc.it.soak.SoakCommand;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A short run of {@code it-tests/soak}, in a JVM of its own so that its levels can be measured. */
class SoakIT {
    @Test
    void manyConnectionsGetRightAnswersAndLeakNothing(@TempDir Path folder) throws Exception {
        LocalAws aws = TestServers.get();
        Program.Exit exit = Program.onClassPath(System.getProperty("java.class.path"), SoakCommand.class.getName())
                .withHeap("512m")
                .withVariable(LocalAws.CHOICE, aws.glueEndpoint() + "," + aws.s3Endpoint())
                .withVariable(
                        "_JAVA_OPTIONS", "-Xmx256m -XX:TieredStopAtLevel=1 -Dproject.root=\"" + DriverJar.ROOT + "\"")
                .run(folder, "--seed=1", "--connections=8", "--steps=10", "--rows=100000");
        assertThat(exit.out())
                .as(exit.err())
                .contains("from stop to end", "first page")
                .endsWith(System.lineSeparator() + "0 defects" + System.lineSeparator());
        assertThat(exit.status()).isZero();
    }
}
