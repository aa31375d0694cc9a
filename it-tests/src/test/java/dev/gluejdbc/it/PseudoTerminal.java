package dev.gluejdbc.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.compose.LocalAws;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The console on a real pseudo-terminal of 60 columns, which util-linux's {@code script} provides. */
final class PseudoTerminal implements AutoCloseable {
    static final String CONTROL_C = "\003";
    static final String CONTROL_D = "\004";
    static final String UP = "\033OA";

    private static final Pattern ESCAPE = Pattern.compile("\033(?:\\[[?>0-9;]*[a-zA-Z]|[=>]|\\(B)");
    private static final long PATIENCE_MILLISECONDS = 60_000;

    private final Process process;
    private final Path transcript;
    private int seen;

    /** The folder is the console's home, and takes {@code classes.log}, the list of the classes that it loads. */
    PseudoTerminal(Path folder, Map<String, String> variables, String... arguments) throws IOException {
        String java = Stream.concat(
                        Stream.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-Xmx512m",
                                Program.SHORT_LIVED,
                                "-Xlog:class+load:file=classes.log",
                                "-Duser.home=" + folder,
                                "-jar",
                                DriverJar.PATH.toString()),
                        Stream.of(arguments))
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        // A build in the background passes on that Ctrl-C is to be ignored.
        ProcessBuilder builder = new ProcessBuilder(
                "script", "-qec", "stty cols 60 rows 40; exec env --default-signal=INT " + java, "/dev/null");
        LocalAws.isolate(builder.environment());
        builder.environment().remove("NO_COLOR");
        builder.environment().putAll(Map.of("TERM", "xterm", "LC_ALL", "C.UTF-8", "SHELL", "/bin/sh"));
        builder.environment().putAll(variables);
        transcript = Files.createTempFile(folder, "transcript", ".txt");
        process = builder.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(transcript.toFile())
                .start();
    }

    PseudoTerminal type(String keys) throws IOException {
        process.getOutputStream().write(keys.getBytes(UTF_8));
        process.getOutputStream().flush();
        return this;
    }

    /** Waits for a match in the text after the last one. */
    PseudoTerminal expect(String regex) throws IOException, InterruptedException {
        return await(regex, "", 20);
    }

    void repeatUntil(String keys, String regex) throws IOException, InterruptedException {
        await(regex, keys, 1000);
    }

    private PseudoTerminal await(String regex, String keys, long pauseMilliseconds)
            throws IOException, InterruptedException {
        Pattern pattern = Pattern.compile(regex);
        long deadline = System.currentTimeMillis() + PATIENCE_MILLISECONDS;
        while (true) {
            boolean lastChance = !process.isAlive() || System.currentTimeMillis() > deadline;
            String text = text();
            Matcher match = pattern.matcher(text);
            if (match.find(seen)) {
                seen = match.end();
                return this;
            }
            assertThat(lastChance)
                    .as("No %s in: %s", regex, text.substring(seen))
                    .isFalse();
            type(keys);
            Thread.sleep(pauseMilliseconds);
        }
    }

    /** Types at the next prompt. */
    PseudoTerminal enter(String keys) throws IOException, InterruptedException {
        return expect("glue(:\\w+)?> ").type(keys);
    }

    String raw() throws IOException {
        return new String(Files.readAllBytes(transcript), UTF_8);
    }

    /** All output so far, without its escape sequences. */
    String text() throws IOException {
        return ESCAPE.matcher(raw()).replaceAll("");
    }

    int exitStatus() throws InterruptedException {
        return process.waitFor();
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }
}
