package dev.gluejdbc.execution.join;

import dev.gluejdbc.execution.kept.Workspace;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the build side of a join in a recursion's step from one round to the next, if it fits in memory. */
public final class KeptBuild implements AutoCloseable {
    private volatile @Nullable BuildSide side;
    private volatile @Nullable Workspace space;

    Optional<BuildSide> side() {
        return Optional.ofNullable(side);
    }

    /** Takes over the workspace in which the side is about to be built. */
    void own(Workspace building) {
        close();
        space = building;
    }

    void keep(BuildSide built) {
        side = built;
    }

    @Override
    public void close() {
        Optional.ofNullable(space).ifPresent(Workspace::close);
        space = null;
        side = null;
    }
}
