package dev.gluejdbc.glue;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.catalog.Lake;
import dev.gluejdbc.glue.metastore.DirectoryMetastore;
import dev.gluejdbc.glue.store.Location;
import dev.gluejdbc.glue.store.Stores;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Catalog;
import dev.gluejdbc.spi.CatalogType;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The embedded catalog: a folder that holds both the entries and, under {@code data}, the tables. */
final class LocalCatalogType implements CatalogType {
    @Override
    public String name() {
        return "local";
    }

    @Override
    public Catalog attach(String alias, String path, Map<String, String> options, QueryContext context) {
        AttachOptions given = AttachOptions.parse(options, context);
        if (given.secret().isPresent()) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT,
                    "The embedded catalog takes no SECRET. Its tables on S3 use the secret whose SCOPE fits.");
        }
        if (path.isBlank() || !Location.parse(path).isLocal()) {
            throw new QueryException(
                    SqlState.CANNOT_CONNECT,
                    "The embedded catalog needs a local folder, as in jdbc:glue:local:/some/folder.");
        }
        Location home = Location.parse(expandHome(path));
        requireFolder(home);
        if (options.containsKey(READ_ONLY) && !DirectoryMetastore.exists(home)) {
            throw new QueryException(
                    SqlState.CANNOT_CONNECT,
                    "There is no catalog in %s, and none is created in read-only mode. Check the path."
                            .formatted(home));
        }
        DirectoryMetastore metastore = DirectoryMetastore.open(home, context.cancellation());
        return given.open(
                alias,
                false,
                statement -> {
                    Stores stores = Stores.embedded(statement);
                    return new Lake(
                            metastore.with(statement.cancellation()),
                            stores,
                            given.defaultLocation().map(stores::locateStored),
                            Optional.of(home.child("data")));
                },
                context);
    }

    /** No shell has seen the path. A folder that is really named {@code ~} keeps its catalogs. */
    private static String expandHome(String path) {
        boolean inHome = path.equals("~") || path.startsWith("~/") || path.startsWith("~" + File.separator);
        return inHome && !Files.isDirectory(Path.of("~")) ? System.getProperty("user.home") + path.substring(1) : path;
    }

    private static void requireFolder(Location home) {
        for (Path path = home.toLocalPath(); path != null; path = path.getParent()) {
            if (Files.isRegularFile(path)) {
                throw new QueryException(
                        SqlState.CANNOT_CONNECT,
                        "The embedded catalog needs a folder, and %s is a file. To query a file, write FROM 'its path'."
                                .formatted(path));
            }
        }
    }
}
