package dev.gluejdbc.glue.store;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.aws.AwsSecrets;
import dev.gluejdbc.glue.aws.Credentials;
import dev.gluejdbc.glue.aws.Regions;
import dev.gluejdbc.glue.aws.S3Options;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Secret;
import dev.gluejdbc.runtime.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The stores that one statement may use. */
public final class Stores {
    private final Function<Location, Optional<Secret>> secrets;
    private final Function<Optional<Secret>, ObjectStore> s3Factory;
    private final boolean allowsLocal;
    private final QueryContext context;
    private final Map<Optional<Secret>, ObjectStore> s3 = new HashMap<>();

    /** The factory is called when the first location on S3 comes up, so local work needs no credentials. */
    private Stores(
            Function<Location, Optional<Secret>> secrets,
            Function<Optional<Secret>, ObjectStore> s3Factory,
            boolean allowsLocal,
            QueryContext context) {
        this.secrets = secrets;
        this.s3Factory = s3Factory;
        this.allowsLocal = allowsLocal;
        this.context = context;
    }

    /** One store for all of S3, and no local disk. */
    public static Stores remote(Supplier<ObjectStore> s3, QueryContext context) {
        return new Stores(location -> Optional.empty(), none -> s3.get(), false, context);
    }

    /** The local disk, and S3 as the secret whose scope fits describes it, or else the settings. */
    public static Stores of(QueryContext context) {
        return new Stores(
                location -> AwsSecrets.serving(location + "/", context),
                secret -> S3Store.of(
                        secret,
                        Credentials.find(secret, context),
                        Regions.ofFiles(secret.flatMap(AwsSecrets::region), context),
                        S3Options.url(Optional.empty(), context.settings()),
                        context),
                context.setting(Settings.LOCAL_FILES),
                context);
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
        return location.isLocal()
                ? DelayedStore.of(new LocalStore(), context)
                : s3.computeIfAbsent(
                        secrets.apply(location), secret -> DelayedStore.of(s3Factory.apply(secret), context));
    }
}
