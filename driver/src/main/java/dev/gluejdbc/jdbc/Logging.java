package dev.gluejdbc.jdbc;

import java.util.logging.Level;
import java.util.logging.Logger;

/** Keeps the driver, and the libraries relocated below its package, silent unless the host has set a level. */
public final class Logging {
    /** Held here because the log manager forgets a logger, and its level, when nobody refers to it. */
    public static final Logger PARENT = Logger.getLogger("dev.gluejdbc");

    private Logging() {}

    static void silenceByDefault() {
        if (PARENT.getLevel() == null) {
            PARENT.setLevel(Level.OFF);
        }
    }
}
