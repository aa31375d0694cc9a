package dev.gluejdbc.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import org.junit.jupiter.api.Test;

class CancellationTest {
    private final QueryException reason = new QueryException(SqlState.CANCELLED, "Stop.");
    private final Cancellation root = new Cancellation();

    @Test
    void reachesChildrenAtAnyDepthAndThoseMadeLater() {
        Cancellation deepest = root;
        for (int level = 0; level < 100_000; level++) {
            deepest = deepest.child();
        }
        root.cancel(reason);
        assertThat(deepest.isCancelled()).isTrue();
        assertThat(root.child().isCancelled()).isTrue();
    }

    @Test
    void leavesItsParentAndItsSiblingsAlone() {
        Cancellation sibling = root.child();
        root.child().cancel(reason);
        assertThat(root.isCancelled() || sibling.isCancelled()).isFalse();
    }
}
