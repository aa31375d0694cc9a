package dev.gluejdbc.jdbc;

import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The driver's loggers. They are held here because the log manager forgets one, and its level, when nobody does. */
public final class Logging {
    public static final Logger PARENT = Logger.getLogger("dev.gluejdbc");

    /** At fine levels the libraries print whole requests, session tokens included, so they never inherit a level. */
    private static final Logger LIBRARIES = Logger.getLogger("dev.gluejdbc.shaded");

    private Logging() {}

    /** Turns off each logger for which the host has set no level. */
    static void silenceByDefault() {
        for (Logger logger : List.of(PARENT, LIBRARIES)) {
            if (logger.getLevel() == null) {
                logger.setLevel(Level.OFF);
            }
        }
    }
}
