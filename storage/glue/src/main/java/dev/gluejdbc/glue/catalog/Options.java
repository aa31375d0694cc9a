package dev.gluejdbc.glue.catalog;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A WITH clause, from which the options that have a meaning are taken; the rest become parameters. */
public final class Options {
    private final Map<String, String> remaining = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public Options(Map<String, String> given) {
        given.forEach((key, value) -> {
            if (remaining.put(key, value) != null) {
                throw new QueryException(SqlState.INVALID_ARGUMENT, "Option %s is given twice.".formatted(key));
            }
        });
    }

    public Optional<String> take(String key) {
        return Optional.ofNullable(remaining.remove(key));
    }

    /** The remaining options, and those of the defaults that they do not replace. */
    public Map<String, String> parameters(Map<String, String> defaults) {
        Map<String, String> parameters = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        parameters.putAll(defaults);
        parameters.putAll(remaining);
        return GlueLimits.parameters(parameters);
    }
}
