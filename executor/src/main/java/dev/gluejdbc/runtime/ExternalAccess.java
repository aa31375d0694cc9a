package dev.gluejdbc.runtime;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;

/** Whether SQL may reach beyond the catalogs that are attached: to files, other servers and other credentials. */
public final class ExternalAccess {
    public static final Setting<Boolean> ENABLED = Setting.flag(
            "enable_external_access",
            "Whether SQL may name files and locations, attach catalogs and change credentials. False is final.",
            true);

    private ExternalAccess() {}

    /** Refuses an action, which follows "Cannot", if external access is off. */
    public static void require(String action, Settings settings) {
        if (!settings.get(ENABLED)) {
            throw refusal(action, "Do that before turning it off, or on another connection.");
        }
    }

    public static QueryException refusal(String action, String advice) {
        return new QueryException(
                SqlState.ACCESS_DENIED, "Cannot %s: %s is false. %s".formatted(action, ENABLED.name(), advice));
    }
}
