package dev.gluejdbc.jdbc.connect;

import dev.gluejdbc.runtime.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/**
 * The driver's loggers, and the logs that open connections have asked for. Connections share clients and threads, so a
 * log shows the work of all of them. The loggers are held here because the log manager forgets one, and its level, when
 * nobody does.
 */
public final class Logging {
    public static final Logger PARENT = Logger.getLogger("dev.gluejdbc");

    /** At fine levels the libraries print whole requests, session tokens included, so they never inherit a level. */
    static final Logger LIBRARIES = Logger.getLogger("dev.gluejdbc.shaded");

    private static final List<Request> REQUESTS = new ArrayList<>();
    private static final Map<Optional<Path>, LogWriter> WRITERS = new HashMap<>();

    /** What the host had chosen before the first request, and gets back after the last. */
    private static Level hostLevel = Level.OFF;

    private static boolean hostHears;

    /** One connection's wish. It equals no other's. */
    private static final class Request {
        final Level level;
        final Optional<Path> file;

        Request(Level level, Optional<Path> file) {
            this.level = level;
            this.file = file;
        }
    }

    private Logging() {}

    /** Turns off each logger for which the host has set no level. */
    static synchronized void silenceByDefault() {
        for (Logger logger : List.of(PARENT, LIBRARIES)) {
            if (logger.getLevel() == null) {
                logger.setLevel(Level.OFF);
            }
        }
    }

    /** Logs as a connection's properties say, until the result is run. */
    static synchronized Runnable start(Optional<String> levelName, Optional<String> path) {
        Level level = levelName.map(Logging::levelOf).orElse(path.isPresent() ? Level.INFO : Level.OFF);
        if (level.equals(Level.OFF)) {
            return () -> {};
        }
        Request request = new Request(level, path.map(LogWriter::fileAt));
        if (!WRITERS.containsKey(request.file)) {
            LogWriter writer = LogWriter.to(request.file);
            WRITERS.put(request.file, writer);
            PARENT.addHandler(writer);
        }
        if (REQUESTS.isEmpty()) {
            hostLevel = Objects.requireNonNullElse(PARENT.getLevel(), Level.OFF);
            hostHears = PARENT.getUseParentHandlers();
        }
        REQUESTS.add(request);
        adjust();
        return () -> stop(request);
    }

    private static synchronized void stop(Request request) {
        if (REQUESTS.remove(request)) {
            if (REQUESTS.stream().noneMatch(other -> other.file.equals(request.file))) {
                LogWriter writer = Objects.requireNonNull(WRITERS.remove(request.file));
                PARENT.removeHandler(writer);
                writer.close();
            }
            adjust();
        }
    }

    private static void adjust() {
        WRITERS.forEach((file, writer) ->
                writer.setLevel(finest(Level.OFF, REQUESTS.stream().filter(request -> request.file.equals(file)))));
        PARENT.setLevel(finest(hostLevel, REQUESTS.stream()));
        // A host that has not asked for the driver's records does not get them on its console.
        PARENT.setUseParentHandlers(hostHears && (REQUESTS.isEmpty() || !hostLevel.equals(Level.OFF)));
    }

    private static Level finest(Level least, Stream<Request> requests) {
        return requests.map(request -> request.level)
                .reduce(least, BinaryOperator.minBy(Comparator.comparingInt(Level::intValue)));
    }

    /** Athena's names, its older driver's numbers, and Java's own names. */
    private static Level levelOf(String name) {
        return switch (name.strip().toLowerCase(Locale.ROOT)) {
            case "off", "0" -> Level.OFF;
            case "fatal", "error", "severe", "1", "2" -> Level.SEVERE;
            case "warn", "warning", "3" -> Level.WARNING;
            case "info", "config", "4" -> Level.INFO;
            case "debug", "fine", "5" -> Level.FINE;
            case "trace", "all", "finer", "finest", "6" -> Level.ALL;
            default -> throw Setting.invalid("log_level", name, "off, error, warn, info, debug or trace");
        };
    }
}
