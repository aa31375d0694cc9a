package dev.gluejdbc.jdbc.connect;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.Setting;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.logging.Handler;
import java.util.logging.LogRecord;

/** Writes each record as one line, at once, to a file or to standard error. */
final class LogWriter extends Handler {
    private final PrintStream out;
    private final boolean ownsStream;

    private LogWriter(PrintStream out, boolean ownsStream) {
        this.out = out;
        this.ownsStream = ownsStream;
    }

    /** Athena's LogPath is a folder, so a name without an extension is taken for one. */
    static Path fileAt(String text) {
        try {
            Path path = Path.of(text).toAbsolutePath().normalize();
            boolean isFile = Files.exists(path)
                    ? !Files.isDirectory(path)
                    : String.valueOf(path.getFileName()).indexOf('.') > 0;
            return isFile ? path : path.resolve("glue-jdbc.log");
        } catch (InvalidPathException malformed) {
            throw Setting.invalid("log_path", text, "a file or a folder");
        }
    }

    static LogWriter to(Optional<Path> file) {
        if (file.isEmpty()) {
            return new LogWriter(System.err, false);
        }
        Path path = file.get();
        try {
            if (!Files.isDirectory(path.resolveSibling(""))) {
                Files.createDirectories(path.resolveSibling(""));
            }
            // Not a channel, which an interrupt of any thread that logs would close.
            return new LogWriter(
                    new PrintStream(new FileOutputStream(path.toFile(), true), true, StandardCharsets.UTF_8), true);
        } catch (IOException failure) {
            throw new QueryException(
                    SqlState.CANNOT_CONNECT,
                    "Cannot write the log to %s. Give another log_path.".formatted(path),
                    failure);
        }
    }

    /** The libraries' records stay out even if the host has turned them on, since they can hold credentials. */
    @Override
    public void publish(LogRecord entry) {
        if (isLoggable(entry) && !String.valueOf(entry.getLoggerName()).startsWith(Logging.LIBRARIES.getName())) {
            out.println(entry.getInstant() + " " + entry.getLevel().getName() + " "
                    + String.valueOf(entry.getMessage()).replaceAll("\\R", " "));
        }
    }

    @Override
    public void flush() {
        out.flush();
    }

    @Override
    public void close() {
        if (ownsStream) {
            out.close();
        }
    }
}
