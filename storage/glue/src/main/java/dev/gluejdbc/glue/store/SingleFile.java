package dev.gluejdbc.glue.store;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.io.Futures;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Crawlers register tables whose location is a file, where every other writer puts a directory. */
public final class SingleFile {
    private SingleFile() {}

    /** Empty also if the caller may not look, as under a policy that grants only what lies below the location. */
    public static CompletableFuture<Optional<StoredFile>> at(ObjectStore store, Location location) {
        if (location.parent().isEmpty()) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        return Futures.recover(
                Futures.map(store.find(location), found -> found.filter(file -> file.size() > 0)),
                SqlState.ACCESS_DENIED,
                () -> CompletableFuture.completedFuture(Optional.empty()));
    }
}
