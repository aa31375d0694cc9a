package dev.gluejdbc.console;

import dev.gluejdbc.console.output.Format;
import dev.gluejdbc.console.output.Screen;
import dev.gluejdbc.jdbc.Product;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** Reads the arguments, and runs the SQL that they point to. */
@Command(
        name = "glue-sql",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Runs SQL on an AWS Glue Data Catalog. Without -c or -f, it prompts at a terminal,"
                + " and otherwise reads standard input.")
public final class Main implements Callable<Integer> {
    private static final String DEFAULT_URL = "jdbc:glue:memory";
    private static final String HISTORY_FILE = ".glue_sql_history";
    private static final Duration CLEAN_UP_TIME = Duration.ofSeconds(10);

    private final InputStream in;
    private final PrintWriter out;
    private final PrintWriter err;
    private final @Nullable Console terminal;
    private volatile @Nullable Runner runner;

    @Parameters(
            arity = "0..1",
            paramLabel = "URL",
            description = "jdbc:glue:<account id>, jdbc:glue: for your own account, jdbc:glue:local:<folder>,"
                    + " or by default " + DEFAULT_URL + ".")
    private @Nullable String url;

    @ArgGroup(multiplicity = "0..*")
    private List<Source> sources = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "One of ${COMPLETION-CANDIDATES}. By default box at a terminal, and otherwise table.")
    private @Nullable Format format;

    @Option(names = "--no-history", description = "Neither read nor write ~/" + HISTORY_FILE + ".")
    private boolean noHistory;

    @Option(names = "--demo", description = "Make a sample lake in a temporary folder, and take a tour of it.")
    private boolean demo;

    /** One -c or -f. As a group they keep the order in which they were given. */
    private static final class Source {
        @Option(
                names = {"-c", "--command"},
                paramLabel = "SQL",
                description = "Run these statements.")
        private @Nullable String sql;

        @Option(
                names = {"-f", "--file"},
                paramLabel = "FILE",
                description = "Run the statements in this UTF-8 file.")
        private @Nullable Path file;

        Script read() throws IOException {
            return file == null ? Script.ofArgument(Objects.requireNonNull(sql)) : Script.ofFile(file);
        }
    }

    /** @param terminal null unless both input and output are a terminal */
    Main(InputStream in, PrintWriter out, PrintWriter err, @Nullable Console terminal) {
        this.in = in;
        this.out = out;
        this.err = err;
        this.terminal = terminal;
    }

    public static void main(String[] arguments) {
        Console terminal = findTerminal();
        Charset charset = charsetOf(terminal);
        Main main =
                new Main(System.in, writer(FileDescriptor.out, charset), writer(FileDescriptor.err, charset), terminal);
        Runtime.getRuntime().addShutdownHook(new Thread(main::abandon));
        System.exit(main.run(arguments));
    }

    /** The exit status: 0, 1 after an error, or 2 for bad arguments. */
    int run(String... arguments) {
        CommandLine line = new CommandLine(this)
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                // SQL may start with a comment, which looks like an option.
                .setAllowOptionsAsOptionParameters(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    err.println(ErrorReport.of(failure));
                    return ExitCode.SOFTWARE;
                });
        line.getCommandSpec().version(Product.NAME + " " + Product.VERSION);
        int status = line.execute(arguments);
        out.flush();
        err.flush();
        return status;
    }

    @Override
    public Integer call() throws IOException, SQLException {
        Screen screen = terminal == null ? Screen.NONE : Screen.ofTerminal(terminal.charset());
        Format chosen = Objects.requireNonNullElse(format, screen.isTerminal() ? Format.BOX : Format.TABLE);
        if (demo && (url != null || !sources.isEmpty())) {
            throw new ParameterException(new CommandLine(this).setErr(err), "--demo takes no URL, -c or -f.");
        }
        boolean succeeded = demo ? Demo.run(out, err, screen, chosen) : connectAndRun(screen, chosen);
        return succeeded ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private boolean connectAndRun(Screen screen, Format chosen) throws IOException, SQLException {
        // All are read first, so that a mistyped file name does not leave the work half done.
        List<Script> scripts = new ArrayList<>();
        for (Source source : sources) {
            scripts.add(source.read());
        }
        try (Connection connection = Shell.connect(Objects.requireNonNullElse(url, DEFAULT_URL))) {
            Runner started = new Runner(connection, out, err, screen);
            runner = started;
            started.warnOfConnection();
            Shell shell = new Shell(started, screen, chosen);
            if (scripts.isEmpty() && terminal != null) {
                Optional<Path> history = noHistory
                        ? Optional.empty()
                        : Optional.of(Path.of(System.getProperty("user.home"), HISTORY_FILE));
                new Conversation(connection, started, shell).hold(out, charsetOf(terminal), history);
                return true;
            }
            for (Script script : scripts.isEmpty() ? List.of(Script.ofStream(in)) : scripts) {
                if (!shell.run(script)) {
                    return false;
                }
            }
            return true;
        } catch (CharacterCodingException malformed) {
            throw Script.notUtf8("Standard input", malformed);
        }
    }

    /** When a signal ends the process, a write must not leave half of its files in the table. */
    private void abandon() {
        Runner current = runner;
        if (current != null) {
            current.cancel();
            try {
                current.awaitIdle(CLEAN_UP_TIME);
            } catch (InterruptedException interruption) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Without the property, Java 22 to 24 give a console even for a pipe. */
    @SuppressWarnings("SystemConsoleNull")
    private static @Nullable Console findTerminal() {
        System.setProperty("jdk.console", "java.base");
        return System.console();
    }

    /** A terminal shows its own encoding, such as a code page of Windows. ASCII only means that no locale is set. */
    private static Charset charsetOf(@Nullable Console terminal) {
        return terminal == null || terminal.charset().equals(StandardCharsets.US_ASCII)
                ? StandardCharsets.UTF_8
                : terminal.charset();
    }

    /** Not over {@code System.out}, which would hide that the pipe has been closed. */
    private static PrintWriter writer(FileDescriptor stream, Charset charset) {
        return new PrintWriter(new FileOutputStream(stream), false, charset);
    }
}
