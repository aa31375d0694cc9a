package dev.gluejdbc.remote;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.optimizer.Optimizer;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.remote.client.Endpoint;
import dev.gluejdbc.remote.client.RemoteClient;
import dev.gluejdbc.remote.sql.TrinoQuery;
import dev.gluejdbc.runtime.ByteSizes;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.RemoteSettings;
import dev.gluejdbc.spi.RemoteAccess;
import dev.gluejdbc.spi.RemoteEngine;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Decides where a statement's queries run. It sends the remote engine nothing.
 *
 * @param isShared whether a catalog, by its name here, is the one that the remote engine has too
 */
public record Placer(QueryContext context, Predicate<String> isShared) {

    /** For a query as the binder gave it. */
    public Placement place(Query query, ColumnFactory columns) {
        return switch (context.setting(RemoteSettings.EXECUTION)) {
            case LOCAL -> new Placement.Here("execution is local");
            case REMOTE ->
                reasonToStay(query)
                        .<Placement>map(Placement.Here::new)
                        .orElseGet(() -> send(query, columns, "execution is remote", Placement.Nowhere::new));
            case AUTO -> placeBySize(query, columns);
        };
    }

    /** Whether running it here would still run something remotely. */
    public static boolean callsRemoteQuery(Query query) {
        return scansOf(query).stream().anyMatch(scan -> scan.table() instanceof RemoteQueryTable);
    }

    /** Pools and tools send queries of no table all day, which must cost nothing and work without the engine. */
    private Optional<String> reasonToStay(Query query) {
        RemoteEngine engine =
                Endpoint.find(context.settings()).map(Endpoint::engine).orElse(RemoteEngine.TRINO);
        List<RemoteAccess> accesses = scansOf(query).stream()
                .map(scan -> scan.table().remoteAccess(engine))
                .toList();
        if (accesses.stream().allMatch(RemoteAccess.Computed.class::isInstance)) {
            return Optional.of("it reads no stored table");
        }
        return callsRemoteQuery(query) && accesses.stream().noneMatch(RemoteAccess.Shared.class::isInstance)
                ? Optional.of("it joins remote_query with tables that only the driver reads")
                : Optional.empty();
    }

    private Placement placeBySize(Query query, ColumnFactory columns) {
        long threshold = context.setting(RemoteSettings.THRESHOLD);
        long bytes = 0;
        for (TableScan scan : scansOf(Optimizer.settleScans(query, columns, context))) {
            bytes += Math.min(bytesOf(scan, threshold - bytes), Long.MAX_VALUE - bytes);
            if (bytes > threshold) {
                String reason = "its scans exceed remote_threshold (%s)".formatted(ByteSizes.format(threshold));
                Function<String, Placement> kept = obstacle -> new Placement.Kept(reason, obstacle);
                return missingDriver().map(kept).orElseGet(() -> send(query, columns, reason, kept));
            }
        }
        return new Placement.Here("its scans have %s, which is within remote_threshold (%s)"
                .formatted(ByteSizes.format(bytes), ByteSizes.format(threshold)));
    }

    /** A join may yet rule out a partition that cannot be listed. If not, the scan reports it. */
    private long bytesOf(TableScan scan, long enough) {
        try {
            return scan.table().scan(scan.request(), context).storedBytes(enough);
        } catch (QueryException failure) {
            context.cancellation().check();
            return switch (failure.state()) {
                case IO_ERROR, INTERNAL_ERROR -> throw failure;
                case LIMIT_EXCEEDED -> Long.MAX_VALUE;
                default -> 0;
            };
        }
    }

    private Placement send(Query query, ColumnFactory columns, String reason, Function<String, Placement> otherwise) {
        Optional<Endpoint> endpoint = Endpoint.find(context.settings());
        if (endpoint.isEmpty()) {
            return otherwise.apply("There is no remote engine: remote_url is not set.");
        }
        RemoteTables tables = new RemoteTables(endpoint.get(), context.settings(), isShared);
        // Measured sizes order the joins better, but remote mode asks S3 for nothing.
        boolean maySample = context.setting(RemoteSettings.EXECUTION) == RemoteSettings.Mode.AUTO;
        TrinoQuery written = TrinoQuery.of(query, columns, context, tables, maySample);
        return written instanceof TrinoQuery.Written text
                ? new Placement.There(
                        endpoint.get().engine(),
                        reason,
                        new RemoteClient.Request(text.sql(), query.types(), tables.readsTimestamps()),
                        missingDriver())
                : otherwise.apply(((TrinoQuery.Refused) written).reason());
    }

    private Optional<String> missingDriver() {
        try {
            RemoteClient.of(context).requireDriver(context);
            return Optional.empty();
        } catch (QueryException missing) {
            return Optional.of(missing.getMessage());
        }
    }

    private static List<TableScan> scansOf(Query query) {
        return Plans.nodes(query.plan()).stream()
                .filter(TableScan.class::isInstance)
                .map(TableScan.class::cast)
                .toList();
    }
}
