package dev.gluejdbc.session;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.function.Casts;
import dev.gluejdbc.runtime.ExternalAccess;
import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.runtime.Settings;
import java.util.List;
import java.util.Map;

/** Which changes of settings a connection's present settings forbid. */
final class Restrictions {
    static final Setting<Boolean> LOCK =
            Setting.flag("lock_configuration", "Whether the settings are fixed. True is final.", false);

    private static final Setting<List<String>> UNLOCKED = new Setting<>(
            "allowed_configs",
            "The settings that lock_configuration leaves open, as in [TimeZone, threads].",
            "[]",
            Casts::texts);

    static final List<Setting<?>> SETTINGS = List.of(ExternalAccess.ENABLED, LOCK, UNLOCKED);

    private Restrictions() {}

    /** All the changes are judged by the settings before them, so their order does not matter. */
    static Settings change(Settings before, Map<String, String> changes, Extensions extensions) {
        Settings after = before;
        for (Map.Entry<String, String> change : changes.entrySet()) {
            Setting<?> setting = extensions.setting(change.getKey());
            String action = "change " + setting.name();
            if (before.get(LOCK) && !unlocked(before, extensions).contains(setting.name())) {
                throw locked(action, "Set it before locking, or list it in allowed_configs.");
            }
            if (setting.external()) {
                ExternalAccess.require(action, before);
            }
            after = after.with(setting, change.getValue());
        }
        if (after.get(ExternalAccess.ENABLED) && !before.get(ExternalAccess.ENABLED)) {
            throw ExternalAccess.refusal("turn external access on again", "Open another connection.");
        }
        List<String> unlocked = unlocked(after, extensions);
        if (unlocked.contains(LOCK.name()) || unlocked.contains(UNLOCKED.name())) {
            throw Setting.invalid(
                    UNLOCKED.name(), after.shown(UNLOCKED), "settings other than itself and " + LOCK.name());
        }
        return after;
    }

    /** The action follows "Cannot". */
    static QueryException locked(String action, String advice) {
        return new QueryException(
                SqlState.ACCESS_DENIED, "Cannot %s: %s is true. %s".formatted(action, LOCK.name(), advice));
    }

    /** By their own names, whichever the list has. A name of no setting is refused. */
    private static List<String> unlocked(Settings settings, Extensions extensions) {
        return settings.get(UNLOCKED).stream()
                .map(name -> extensions.setting(name).name())
                .toList();
    }
}
