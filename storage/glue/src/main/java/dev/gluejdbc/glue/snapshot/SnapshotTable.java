package dev.gluejdbc.glue.snapshot;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.glue.catalog.DescribedElsewhere;
import dev.gluejdbc.glue.catalog.Entry;
import dev.gluejdbc.glue.catalog.EntryKinds;
import dev.gluejdbc.glue.store.Stores;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.QualifiedName;
import dev.gluejdbc.spi.RemoteAccess;
import dev.gluejdbc.spi.RemoteEngine;
import dev.gluejdbc.spi.Scan;
import dev.gluejdbc.spi.ScanRequest;
import dev.gluejdbc.spi.Table;
import dev.gluejdbc.spi.TableVersion;
import dev.gluejdbc.spi.TableWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table in a format with snapshots, as one statement sees it. Its metadata is first read when its columns are asked for. */
public final class SnapshotTable implements DescribedElsewhere {
    private final SnapshotFormat format;
    private final Entry entry;
    private final Optional<TableVersion> version;
    private final QueryContext context;
    private @Nullable Table description;

    SnapshotTable(SnapshotFormat format, Entry entry, Optional<TableVersion> version, QueryContext context) {
        this.format = format;
        this.entry = entry;
        this.version = version;
        this.context = context;
    }

    @Override
    public QualifiedName name() {
        return entry.name();
    }

    @Override
    public Optional<String> comment() {
        return entry.comment();
    }

    @Override
    public Map<String, String> tags() {
        return Map.of("table_type", EntryKinds.tableType(entry).name());
    }

    @Override
    public List<Field> fields() {
        return ownDescription().fields();
    }

    @Override
    public List<String> partitionKeys() {
        return ownDescription().partitionKeys();
    }

    /** It does not go through the statement's own {@link OpenTable}, which would hold all the metadata of every table listed. */
    @Override
    public Table described() {
        try (MemoryBudget own = context.memory().child()) {
            return describe(new OpenTable(format, entry, context.with(own)));
        }
    }

    @Override
    public Optional<String> refusal() {
        return fault().map(QueryException::getMessage);
    }

    @Override
    public SqlState refusalState() {
        return fault().map(QueryException::state).orElse(SqlState.NOT_SUPPORTED);
    }

    @Override
    public Table at(TableVersion wanted) {
        SnapshotTable earlier = new SnapshotTable(format, entry, Optional.of(wanted), context);
        earlier.snapshot();
        return earlier;
    }

    @Override
    public RemoteAccess remoteAccess(RemoteEngine engine) {
        boolean isIceberg = EntryKinds.tableType(entry) == EntryKinds.TableType.ICEBERG;
        if (version.isPresent() && !isIceberg) {
            return new RemoteAccess.Refused(
                    "is read at an earlier version, which %s cannot be relied on to do".formatted(engine));
        }
        Stores stores = entry.lake().stores();
        if (stores.isFenced()
                && format.rootOf(entry)
                        .map(stores::locateStored)
                        .filter(stores::confines)
                        .isPresent()) {
            return new RemoteAccess.Refused("has metadata that may name files which enable_external_access forbids");
        }
        // A named snapshot is read with the columns that it had, which need not be the current ones.
        OptionalLong pinned = version.isPresent() ? snapshot().id() : OptionalLong.empty();
        RemoteAccess.Format kind = isIceberg ? RemoteAccess.Format.ICEBERG : RemoteAccess.Format.DELTA;
        return entry.remoteObstacle(engine)
                .<RemoteAccess>map(RemoteAccess.Refused::new)
                .orElseGet(() -> new RemoteAccess.Shared(name(), kind, pinned, Map.of(), Set.of()));
    }

    @Override
    public Scan scan(ScanRequest request, QueryContext scanContext) {
        return new SnapshotScan(snapshot(), request, scanContext);
    }

    @Override
    public TableWriter insert(QueryContext writeContext) {
        throw EntryKinds.foreign("write to", entry);
    }

    @Override
    public TableWriter overwrite(List<Literal> partition, QueryContext writeContext) {
        throw EntryKinds.foreign("overwrite", entry);
    }

    /** Those that are still kept, the oldest first. It waits. */
    public List<Commit> commits() {
        return table().commits();
    }

    /** It waits. */
    OpenSnapshot snapshot() {
        return context.await(table().snapshot(version));
    }

    private OpenTable table() {
        return OpenTable.shared(format, entry, context);
    }

    private Optional<QueryException> fault() {
        try {
            snapshot();
            return Optional.empty();
        } catch (QueryException fault) {
            context.cancellation().check();
            return Optional.of(fault);
        }
    }

    private synchronized Table ownDescription() {
        if (description == null) {
            description = describe(table());
        }
        return description;
    }

    private Table describe(OpenTable table) {
        try {
            OpenSnapshot snapshot = context.await(table.snapshot(version));
            return new ListedTable(this, snapshot.files().fields(), snapshot.partitionKeys());
        } catch (QueryException fault) {
            context.cancellation().check();
            context.warn(
                    "The columns of %s are shown as the catalog has them. %s".formatted(name(), fault.getMessage()));
            return new ListedTable(this, entry.fields(), entry.partitionKeys());
        }
    }
}
