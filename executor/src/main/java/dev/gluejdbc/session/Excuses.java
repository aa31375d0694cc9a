package dev.gluejdbc.session;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.util.Optional;
import java.util.function.Supplier;

/** IF EXISTS and IF NOT EXISTS. Trying and excusing the failure is right even while others change the catalog. */
final class Excuses {
    private Excuses() {}

    /** The work's result, or nothing if it failed with the given state and that is excused. */
    static <T> Optional<T> call(boolean excused, SqlState state, Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (QueryException failure) {
            if (excused && failure.state() == state) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    static void run(boolean excused, SqlState state, Runnable work) {
        call(excused, state, () -> {
            work.run();
            return true;
        });
    }
}
