package dev.gluejdbc.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void printsAnAlignedTable() {
        assertThat(run("", "-c", "FROM (VALUES (1, 'a\nb'), (200, '\033'), (NULL, '')) AS t(n, text)"))
                .isZero();
        assertThat(out.toString()).isEqualToNormalizingNewlines("""
                    n | text
                ------+------
                    1 | a
                      | b
                  200 | \\x1B
                 NULL |
                (3 rows)
                """);
    }

    @Test
    void runsCommandsAndFilesInTheOrderGiven(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("insert.sql"), "INSERT INTO t VALUES ('a;\r\nb')");
        assertThat(run("", "-c", "-- first\nCREATE TABLE t(s TEXT)", "-f", file.toString(), "-c", "FROM t"))
                .isZero();
        assertThat(out.toString()).contains("1 row written", "a;\\x0D");
    }

    @Test
    void stopsAScriptAtItsFirstError() {
        assertThat(run("SELECT 'before'; /* ; */\n\nSELECT ';';\n  SELECT nope;\nSELECT 'after';"))
                .isOne();
        assertThat(out.toString()).contains("before").doesNotContain("after");
        assertThat(err.toString()).contains("Error 42703", "starts on line 4");
    }

    @Test
    void pointsAtAnErrorInAFileAsWindowsSavesIt(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.sql"), "\uFEFFSELECT 1;\r\n-- next\r\nSELECT 2,\r\n\t'東' || nope;\r\n");
        assertThat(run("", "-f", file.toString())).isOne();
        assertThat(err.toString()).isEqualToNormalizingNewlines("""
            Error 42703: Column "nope" does not exist. (line 4, column 9)
            LINE 4:  '東' || nope;
                             ^
            In the statement that starts on line 3 of %s.
            """.formatted(file));
    }

    @Test
    void quotesNoLineThatMayHoldASecret() {
        assertThat(run("CREATE SECRET (SECRET 'hunter2',, TYPE s3);")).isOne();
        assertThat(err.toString()).contains("line 1").doesNotContain("hunter2");
    }

    @Test
    void keepsCountsAndWarningsOutOfData(@TempDir Path folder) {
        String script = "CREATE TABLE t WITH (compression = 'gzip') AS FROM range(200) r(n); FROM t";
        assertThat(run("", "jdbc:glue:local:" + folder, "--format", "CSV", "-c", script))
                .isZero();
        assertThat(out.toString()).startsWith("n\n0\n1\n").endsWith("\n199\n");
        assertThat(err.toString()).contains("200 rows written", "Warning: ");
    }

    @Test
    void obeysCommandsInAScript(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("it's mine.sql"), "CREATE TABLE t (n INT);\n.mode csv\n");
        assertThat(run(".read " + file + "\n\\dt\n\\x\nSELECT 1 AS a;\n\\x\nSELECT 2 AS b;\n.quit\nSELECT 3;"))
                .isZero();
        assertThat(out.toString()).isEqualToNormalizingNewlines("name\nt\na = 1\n\n(1 row)\nb\n2\n");
    }

    @ParameterizedTest
    @CsvSource({
        ".nope, no command .nope",
        ".mode xml, markdown",
        ".read, Write .read FILE",
        ".read absent, does not exist",
        ".maxrows x, NUMBER"
    })
    void stopsAtABadCommand(String command, String complaint) {
        assertThat(run("\n" + command + "\nSELECT 1;")).isOne();
        assertThat(out.toString()).isEmpty();
        assertThat(err.toString()).contains(complaint, "line 2");
    }

    @Test
    void readsNoScriptOnceExternalAccessIsOff(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("private.sql"), "SELECT 'hush';");
        assertThat(run("SET enable_external_access = false;\n.read " + file)).isOne();
        assertThat(err.toString()).contains("Error 42501", "enable_external_access is false");
        assertThat(out.toString()).doesNotContain("hush");
    }

    @Test
    void stopsAScriptThatReadsItself(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("loop.sql");
        Files.writeString(file, ".read " + file);
        assertThat(run("", "-f", file.toString())).isOne();
        assertThat(err.toString()).containsOnlyOnce("read itself");
    }

    @Test
    void failsIfItsOutputIsLost() {
        PrintWriter closed = new PrintWriter(out);
        closed.close();
        assertThat(new Main(InputStream.nullInputStream(), closed, new PrintWriter(err), null)
                        .run("--format=json", "-c", "SELECT 1"))
                .isOne();
        assertThat(err.toString()).contains("closed or full");
    }

    @Test
    void runsNothingIfAFileIsMissing(@TempDir Path folder) {
        assertThat(run("", "-c", "SELECT 1", "-f", folder.resolve("absent.sql").toString()))
                .isOne();
        assertThat(out.toString()).isEmpty();
        assertThat(err.toString()).contains("absent.sql does not exist");
    }

    @Test
    void refusesTextThatWouldLoseItsAccents(@TempDir Path folder) throws IOException {
        String sql = "SELECT 'Zürich'";
        Path file = Files.writeString(folder.resolve("latin.sql"), sql, ISO_8859_1);
        assertThat(run(sql.getBytes(ISO_8859_1))).isOne();
        assertThat(run("", "-f", file.toString())).isOne();
        assertThat(run("", "-c", new String(sql.getBytes(UTF_8), US_ASCII))).isOne();
        assertThat(out.toString()).isEmpty();
        assertThat(err.toString()).contains("Standard input is not UTF-8", "latin.sql is not UTF-8", "LC_ALL");
    }

    @Test
    void refusesBadArguments() {
        assertThat(run("", "--nope")).isEqualTo(2);
        assertThat(run("", "--format", "xml")).isEqualTo(2);
        assertThat(run("", "--demo", "jdbc:glue:memory")).isEqualTo(2);
        assertThat(run("", "SELECT 1")).isOne();
        assertThat(err.toString()).contains("--nope", "--demo takes no URL", "must start with jdbc:glue:");
    }

    @Test
    void tellsItsVersion() {
        assertThat(run("", "--version")).isZero();
        assertThat(out.toString()).matches("glue-jdbc \\d+\\.\\d+\\.\\d+\\R");
    }

    private int run(String input, String... arguments) {
        return run(input.getBytes(UTF_8), arguments);
    }

    private int run(byte[] input, String... arguments) {
        InputStream in = new ByteArrayInputStream(input);
        return new Main(in, new PrintWriter(out), new PrintWriter(err), null).run(arguments);
    }
}
