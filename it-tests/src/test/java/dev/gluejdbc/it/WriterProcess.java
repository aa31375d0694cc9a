package dev.gluejdbc.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gluejdbc.compose.LocalAws;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

/** A JVM with a heap of 256 MB and one connection, which runs the statements that it is sent. */
final class WriterProcess implements AutoCloseable {
    static final String OK = "ok";

    private final Process process;
    private final PrintWriter statements;
    private final BufferedReader replies;

    /** Answers each line with {@link #OK}, or with an SQLState and a message. */
    static final class Child {
        private Child() {}

        public static void main(String[] arguments) throws IOException, SQLException {
            BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            try (Connection connection = DriverManager.getConnection(arguments[0])) {
                for (String sql = lines.readLine(); sql != null; sql = lines.readLine()) {
                    try {
                        Sql.execute(connection, sql);
                        System.out.println(OK);
                    } catch (SQLException failure) {
                        System.out.println(failure.getSQLState() + " "
                                + failure.getMessage().replace('\n', ' '));
                    }
                }
            }
        }
    }

    /** @param launcher a command that runs its further arguments, or nothing */
    WriterProcess(String url, String... launcher) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(launcher).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.command()
                .addAll(List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+ExitOnOutOfMemoryError",
                        Program.SHORT_LIVED,
                        "-cp",
                        DriverJar.ROOT.resolve("it-tests/target/test-classes") + File.pathSeparator + DriverJar.PATH,
                        Child.class.getName(),
                        url));
        LocalAws.isolate(builder.environment());
        process = builder.start();
        statements = new PrintWriter(process.outputWriter(UTF_8), true);
        replies = process.inputReader(UTF_8);
    }

    void send(String sql) {
        statements.println(sql);
    }

    boolean hasReplied() throws IOException {
        return replies.ready() || !process.isAlive();
    }

    String reply() throws IOException {
        return Objects.requireNonNullElse(replies.readLine(), "The process has ended.");
    }

    String run(String sql) throws IOException {
        send(sql);
        return reply();
    }

    /** With no chance to tidy up. */
    void kill() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
