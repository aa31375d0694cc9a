package dev.gluejdbc.glue.catalog;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.io.MetadataCache;
import dev.gluejdbc.glue.metastore.Metastore;
import dev.gluejdbc.glue.store.Location;
import dev.gluejdbc.glue.store.PathNames;
import dev.gluejdbc.glue.store.Stores;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.QualifiedName;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import software.amazon.awssdk.services.glue.model.Database;

/**
 * A catalog's registry and files, as one statement may use them.
 *
 * @param defaultLocation where new databases and tables go, even those of a database with a location of its own
 * @param lastResort where the tables of a database go if neither that nor the database says
 */
public record Lake(
        Metastore metastore, Stores stores, Optional<Location> defaultLocation, Optional<Location> lastResort) {
    private record Key(Object identity, String call, List<String> names) {}

    /** A result of the metastore that may be as old as {@code metadata_cache_seconds} allows. */
    public <T> CompletableFuture<List<T>> recent(
            QueryContext context,
            String call,
            List<String> names,
            Function<Metastore, CompletableFuture<List<T>>> read) {
        CompletableFuture<List<T>> result = new MetadataCache(context)
                .get(new Key(metastore.identity(), call, names), List::size, () -> read.apply(metastore));
        context.cancellation().onCancel(reason -> result.cancel(true));
        return result;
    }

    /** The table or view as it is now, whatever the cache holds. */
    public Entry entry(QualifiedName name, QueryContext context) {
        return context.await(metastore.table(name.schema(), name.name()))
                .map(table -> new Entry(new QualifiedName(name.catalog(), name.schema(), table.name()), table, this))
                .orElseThrow(() -> new QueryException(
                        SqlState.UNDEFINED_TABLE, "Table or view %s does not exist.".formatted(name)));
    }

    /** Where a table goes that is created without a location. */
    public Location defaultLocationOf(Database database, String table) {
        Function<Location, Location> inDatabase = root -> root.child(PathNames.ofName(database.name()));
        return defaultLocation
                .map(inDatabase)
                .or(() -> Optional.ofNullable(database.locationUri())
                        .filter(uri -> !uri.isBlank())
                        .map(stores::locateStored))
                .or(() -> lastResort.map(inDatabase))
                .orElseThrow(() -> new QueryException(
                        SqlState.INVALID_DEFINITION,
                        ("Table %s.%s has no location. Add WITH (location = 's3://...'), give the schema a location,"
                                        + " or connect with default_location.")
                                .formatted(database.name(), table)))
                .child(PathNames.ofName(table));
    }
}
