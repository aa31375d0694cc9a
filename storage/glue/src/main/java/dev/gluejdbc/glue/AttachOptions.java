package dev.gluejdbc.glue;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.error.Suggestions;
import dev.gluejdbc.glue.aws.Endpoint;
import dev.gluejdbc.glue.aws.Regions;
import dev.gluejdbc.glue.aws.S3Options;
import dev.gluejdbc.glue.catalog.Entry;
import dev.gluejdbc.glue.catalog.Lake;
import dev.gluejdbc.glue.catalog.LakeCatalog;
import dev.gluejdbc.glue.catalog.ListedSchemas;
import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.glue.metastore.Metastore;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Catalog;
import dev.gluejdbc.spi.CatalogType;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import software.amazon.awssdk.regions.Region;

/** The options of both catalog types. Where one is absent, the setting of the same name stands in. */
record AttachOptions(
        Optional<String> secret,
        Optional<Region> region,
        Optional<URI> endpoint,
        Optional<URI> s3Endpoint,
        Optional<String> defaultSchema,
        Optional<String> defaultLocation,
        ListedSchemas schemas) {
    static final String USUAL_SCHEMA = "default";

    private static final List<String> NAMES =
            List.of("secret", "region", "endpoint", "s3_endpoint", "default_schema", "default_location", "schemas");

    static AttachOptions parse(Map<String, String> options, QueryContext context) {
        options.keySet().stream()
                .filter(name -> !NAMES.contains(name) && !name.equals(CatalogType.READ_ONLY))
                .findFirst()
                .ifPresent(name -> {
                    throw new QueryException(
                            SqlState.INVALID_ARGUMENT,
                            "There is no catalog option %s.%s".formatted(name, Suggestions.didYouMean(name, NAMES)));
                });
        Function<String, Optional<String>> given = name -> Entry.present(options.get(name));
        return new AttachOptions(
                given.apply("secret"),
                given.apply("region").flatMap(Regions.SETTING.parser()),
                given.apply("endpoint").flatMap(url -> Endpoint.parseUrl("endpoint", url)),
                S3Options.url(given.apply("s3_endpoint"), context.settings()),
                given.apply("default_schema"),
                given.apply("default_location"),
                ListedSchemas.parse(given.apply("schemas").orElse("")));
    }

    /** The name under which the default schema is stored. One that was asked for must exist. */
    CompletableFuture<String> findDefaultSchema(String alias, Metastore metastore) {
        return defaultSchema
                .map(name -> Futures.map(
                        metastore.database(name),
                        found -> found.orElseThrow(() -> new QueryException(
                                        SqlState.UNDEFINED_SCHEMA,
                                        "The default_schema %s does not exist in catalog %s.".formatted(name, alias)))
                                .name()))
                .orElseGet(() -> CompletableFuture.completedFuture(USUAL_SCHEMA));
    }

    /** A catalog whose default schema, if one was asked for, has been found. */
    Catalog open(String alias, boolean remote, Function<QueryContext, Lake> lakes, QueryContext context) {
        return open(
                alias,
                context.await(findDefaultSchema(alias, lakes.apply(context).metastore())),
                remote,
                lakes);
    }

    Catalog open(String alias, String schema, boolean remote, Function<QueryContext, Lake> lakes) {
        return new LakeCatalog(alias, schema, schemas, remote, lakes);
    }
}
