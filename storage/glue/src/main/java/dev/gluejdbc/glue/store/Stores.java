package dev.gluejdbc.glue.store;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.aws.AwsClients;
import dev.gluejdbc.glue.aws.Credentials;
import dev.gluejdbc.glue.aws.Endpoint;
import dev.gluejdbc.glue.aws.Regions;
import dev.gluejdbc.runtime.QueryContext;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The stores that one statement may use. */
public final class Stores {
    private final Supplier<ObjectStore> s3Factory;
    private final boolean allowsLocal;
    private @Nullable ObjectStore s3;

    /** The factory is called when the first location on S3 comes up, so local work needs no credentials. */
    public Stores(Supplier<ObjectStore> s3Factory, boolean allowsLocal) {
        this.s3Factory = s3Factory;
        this.allowsLocal = allowsLocal;
    }

    /** The local disk, and S3 as the settings describe it. */
    public static Stores of(QueryContext context) {
        return new Stores(
                () -> new S3Store(
                        AwsClients.of(context.runtime()),
                        new Endpoint(Regions.ofFiles(context.setting(Regions.SETTING)), context.setting(Endpoint.S3)),
                        Credentials.find(context.runtime())),
                true);
    }

    /** Reads a location that a catalog holds or a statement gives, and refuses one that is out of bounds. */
    public Location locate(String text) {
        Location location = Location.parse(text);
        if (location.isLocal() && !allowsLocal) {
            throw new QueryException(
                    SqlState.ACCESS_DENIED,
                    "Location '%s' is not on S3. A Glue catalog may not refer to local files."
                            .formatted(Location.withoutSecrets(text)));
        }
        return location;
    }

    /** The store of a location that {@link #locate} gave, or of one below it. */
    public synchronized ObjectStore storeOf(Location location) {
        if (location.isLocal()) {
            return new LocalStore();
        }
        if (s3 == null) {
            s3 = s3Factory.get();
        }
        return s3;
    }
}
