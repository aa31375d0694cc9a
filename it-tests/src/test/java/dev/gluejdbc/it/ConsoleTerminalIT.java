package dev.gluejdbc.it;

import static dev.gluejdbc.it.PseudoTerminal.CONTROL_C;
import static dev.gluejdbc.it.PseudoTerminal.CONTROL_D;
import static dev.gluejdbc.it.PseudoTerminal.UP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.compose.Interceptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The jar's console as someone at a keyboard meets it. */
@EnabledOnOs(OS.LINUX)
class ConsoleTerminalIT extends OnServers {
    private static final String ENDLESS = "SELECT max(hash(range)) FROM range(1000000000000000);";

    private final CompletableFuture<Void> released = new CompletableFuture<>();

    @AfterEach
    void release() {
        released.complete(null);
    }

    /** Leaves the requests of one kind unanswered until {@link #release}. */
    private Interceptor holding(String operation) {
        return (request, upstream) -> {
            if (request.operation().equals(operation)) {
                released.join();
            }
            return upstream.send(request);
        };
    }

    @Test
    void editsRecallsAndKeepsAHistoryWithoutSecrets() throws Exception {
        try (PseudoTerminal terminal = new PseudoTerminal(folder, Map.of())) {
            terminal.enter("SELECT 40 + 2 AS n,\r").expect("\\.\\.\\.> ").type("'東京;\\' || (1 != 2) AS s;\r");
            terminal.expect("│ +42 │ 東京;\\\\true │");
            terminal.enter("SELECT nope;\r").expect("Error 42703").expect("LINE 1: SELECT nope;\\s+\\^");
            terminal.enter("SELECT 'abandoned").expect("abandoned").type(CONTROL_C);
            terminal.enter("CREATE SECRET s (TYPE s3, KEY_ID 'a', SECRET 'hunter2');\r")
                    .expect("hunter2");
            terminal.enter(UP + "\r").expect("already exists");
            terminal.enter("FROM range(1000000000000);\r").expect("99 │\\s+└─+┘\\s+\\(first 100 rows");
            terminal.enter(CONTROL_D);
            assertThat(terminal.exitStatus()).isZero();
            assertThat(terminal.raw()).contains("\033[32mSELECT").doesNotContain("WARNING");
        }
        Path history = folder.resolve(".glue_sql_history");
        assertThat(history).content().contains("SELECT nope;").doesNotContain("hunter2", "abandoned");
        assertThat(Files.getPosixFilePermissions(history)).isEqualTo(PosixFilePermissions.fromString("rw-------"));

        try (PseudoTerminal terminal = new PseudoTerminal(folder, Map.of())) {
            terminal.enter("\02240 +").expect("AS s;").type("\r").expect("│ +42 │ 東京;\\\\true │");
            assertThat(terminal.enter("\\q\r").exitStatus()).isZero();
        }
    }

    @Test
    void neitherASlowCatalogNorASlowScanHoldsTheConsole() throws Exception {
        createEvents(3);
        glue.intercept(holding("GetTables"));
        s3.intercept(holding("GetObject"));
        try (PseudoTerminal terminal = new PseudoTerminal(folder, Map.of(), url(), "--no-history")) {
            terminal.enter("FROM ev\t").expect("still being listed").type("ents ORDER BY id;\r");
            terminal.expect("[█░]{24}  [0-9.]+ s, \\d/3 files").type(CONTROL_C).expect("Error 57014");
            release();
            terminal.enter(".timer on\r").expect("on\\s*\n");
            terminal.enter("SELECT sum(id) FROM events;\r")
                    .expect("│ +9 │")
                    .expect("Time: .* s, 3 files, [1-9][0-9]* B");
            terminal.enter("SELECT count(*) FROM ev\t")
                    .expect("ents ")
                    .type(";\r")
                    .expect("│ +6 │");
            assertThat(terminal.enter("exit\r").exitStatus()).isZero();
        }
        assertThat(folder.resolve(".glue_sql_history")).doesNotExist();
    }

    @Test
    void outlivesAHailOfControlC() throws Exception {
        try (PseudoTerminal terminal = new PseudoTerminal(folder, Map.of())) {
            terminal.enter(ENDLESS + "\r").expect("Running");
            for (int press = 0; press < 100; press++) {
                terminal.type(CONTROL_C);
                Thread.sleep(10);
            }
            terminal.expect("Error 57014");
            // Until the last press has had its effect, it may also abandon or cancel what is typed after it.
            terminal.repeatUntil("SELECT 6 * 7;\r", "│ +42 │");
        }
    }

    @Test
    void aTerminalThatJLineCannotDriveStillPromptsAndCancels() throws Exception {
        try (PseudoTerminal terminal = new PseudoTerminal(folder, Map.of("TERM", "dumb", "LC_ALL", "C"))) {
            terminal.enter(ENDLESS + "\n").expect("Running").type(CONTROL_C).expect("Error 57014");
            terminal.enter("SELECT\n")
                    .expect("\\.\\.\\.> ")
                    .type("upper('é');\n")
                    .expect("\\| É +\\|");
            assertThat(terminal.enter(CONTROL_D).exitStatus()).isZero();
            assertThat(terminal.raw()).doesNotContain("\033");
        }
    }

    @Test
    void controlCLetsTheWriteOfAScriptRemoveItsFiles() throws Exception {
        String script = "CREATE TABLE t (n BIGINT); INSERT INTO t FROM range(1000000000000000);";
        try (PseudoTerminal terminal = new PseudoTerminal(folder, Map.of(), "jdbc:glue:local:lake", "-c", script)) {
            do {
                terminal.expect("Running");
            } while (dataFiles() == 0);
            assertThat(terminal.type(CONTROL_C).exitStatus()).isEqualTo(130);
        }
        assertThat(dataFiles()).isZero();
    }

    private long dataFiles() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(path -> path.startsWith(folder.resolve("lake/data")) && Files.isRegularFile(path))
                    .count();
        }
    }

    @Test
    void aScriptFitsTheTerminalAndEndsOnControlCWithoutJLine() throws Exception {
        String script = "SELECT repeat('x', 100) AS s;" + ENDLESS + "SELECT 'after';";
        try (PseudoTerminal terminal = new PseudoTerminal(folder, Map.of(), "-c", script)) {
            terminal.expect("│ x{55} │\\s+│ x{45} +│").expect("Running").type(CONTROL_C);
            assertThat(terminal.exitStatus()).isEqualTo(130);
            assertThat(terminal.text()).doesNotContain("after");
        }
        assertThat(Files.readAllLines(folder.resolve("classes.log")))
                .map(line -> line.replaceFirst(" source: .*", ""))
                .anyMatch(line -> line.endsWith(".BoxPrinter"))
                .noneMatch(line -> line.contains(".jline."));
    }
}
