package dev.gluejdbc.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.spi.TableWriter;
import dev.gluejdbc.vector.Batch;
import org.junit.jupiter.api.Test;

class WriteTest {
    @Test
    void whatAnAbortLeavesBehindIsInTheMessage() {
        TableWriter writer = new TableWriter() {
            @Override
            public void write(Batch batch) {}

            @Override
            public void commit() {
                throw new QueryException(SqlState.CONCURRENT_CHANGE, "The table changed.");
            }

            @Override
            public void abort() {
                throw new QueryException(SqlState.IO_ERROR, "File f is left.");
            }
        };

        QueryException failure =
                catchThrowableOfType(QueryException.class, () -> Write.run(writer, unused -> 0L, new Cancellation()));

        assertThat(failure).hasMessage("The table changed. File f is left.");
        assertThat(failure.state()).isEqualTo(SqlState.IO_ERROR);
    }
}
