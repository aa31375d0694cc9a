package dev.gluejdbc.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import java.io.StringReader;
import org.junit.jupiter.api.Test;

class SharedRuntimeTest {
    @Test
    void nothingIsMadeOnceItHasEnded() {
        SharedRuntime runtime = new SharedRuntime();
        runtime.end();

        assertThatThrownBy(() -> runtime.shared("late", StringReader.class, () -> new StringReader("")))
                .isInstanceOfSatisfying(
                        QueryException.class,
                        failure -> assertThat(failure.state()).isEqualTo(SqlState.CONNECTION_CLOSED));
        assertThat(runtime.timer().isShutdown()).isTrue();
    }
}
