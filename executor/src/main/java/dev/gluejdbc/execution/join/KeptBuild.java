package dev.gluejdbc.execution.join;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the build side of a join in a recursion's step from one round to the next. */
public final class KeptBuild implements AutoCloseable {
    private volatile @Nullable BuildSide side;

    Optional<BuildSide> side() {
        return Optional.ofNullable(side);
    }

    void keep(BuildSide built) {
        side = built;
    }

    @Override
    public void close() {
        side().ifPresent(built -> built.memory().close());
        side = null;
    }
}
