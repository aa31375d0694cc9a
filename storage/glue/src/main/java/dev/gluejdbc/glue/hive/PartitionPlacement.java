package dev.gluejdbc.glue.hive;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.catalog.GlueLimits;
import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.glue.listing.Layout;
import dev.gluejdbc.glue.metastore.Changes;
import dev.gluejdbc.glue.metastore.Metastore;
import dev.gluejdbc.glue.store.Location;
import dev.gluejdbc.glue.store.ObjectStore;
import dev.gluejdbc.glue.store.Page;
import dev.gluejdbc.glue.store.StoredFile;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.QualifiedName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.PartitionInput;

/** Decides where the rows of each partition of one write go, and registers the partitions that are new. */
final class PartitionPlacement {
    private final HiveTable table;
    private final List<Partition> stored;
    private final HivePartitions existing;
    private final Map<List<String>, Integer> byValues;
    private final Location root;
    private final PartitionDirectories directories;
    private final Map<List<String>, Location> added = new LinkedHashMap<>();

    PartitionPlacement(HiveTable table, List<Partition> stored) {
        this.table = table;
        this.stored = stored;
        this.existing = new HivePartitions(table.partitioned(), stored);
        this.byValues = existing.byValues();
        this.root = table.location();
        this.directories = new PartitionDirectories(table.keys());
        existing.locations().map(Location::toString).forEach(directories::take);
    }

    boolean isNew(List<String> values) {
        return !byValues.containsKey(values);
    }

    Optional<Partition> registered(List<String> values) {
        return Optional.ofNullable(byValues.get(values)).map(stored::get);
    }

    /** To be asked once for each partition. */
    Location directoryOf(List<String> values) {
        Integer partition = byValues.get(values);
        if (partition == null) {
            return add(values);
        }
        Location registered = existing.directory(partition).location();
        if (!registered.staysBelow(root)) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT,
                    "Cannot write to partition %s of %s: its location %s is not below the table's, %s. Move it to a subdirectory with glue_set_partition_location."
                            .formatted(values, table.name(), registered, root));
        }
        if (directories.owners(registered) > 1) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT,
                    "Cannot write to partition %s of %s: its location %s is also that of another partition, which would show the rows too. Move one with glue_set_partition_location."
                            .formatted(values, table.name(), registered));
        }
        return registered;
    }

    /** Files that lie in a new partition's directory become its rows, such as those of a partition that was dropped. */
    Optional<String> warnOfOldFiles(QueryContext context) {
        Set<Location> fresh = Set.copyOf(added.values());
        if (fresh.isEmpty()) {
            return Optional.empty();
        }
        Set<Location> all = new HashSet<>(existing.layout().directories());
        all.addAll(fresh);
        Layout layout = new Layout(root, all);
        return someFilesOf(fresh, context)
                .flatMap(file -> layout.ownerOf(file).stream())
                .filter(fresh::contains)
                .findFirst()
                .map(directory ->
                        "The directory %s of a new partition of %s already held files, whose rows are now in the table too. Dropping a partition leaves its files, and so does an insert that is still running or was killed."
                                .formatted(directory, table.name()));
    }

    /** A warning is worth one request, so this is the first page of what the directories' names have in common. */
    private Stream<StoredFile> someFilesOf(Set<Location> fresh, QueryContext context) {
        ObjectStore store = table.entry().lake().stores().storeOf(root);
        if (root.isLocal()) {
            return fresh.stream()
                    .flatMap(directory ->
                            context
                                    .await(store.list(directory, ObjectStore.ANY_DEPTH, Optional.empty()))
                                    .files()
                                    .stream());
        }
        String start = fresh.stream()
                .map(directory -> directory.relativeTo(root) + "/")
                .reduce(PartitionPlacement::commonStart)
                .orElseThrow();
        return context
                .await(Futures.recover(
                        store.list(root, start, ObjectStore.ANY_DEPTH, Optional.empty()),
                        SqlState.ACCESS_DENIED,
                        () -> CompletableFuture.completedFuture(new Page(List.of(), Optional.empty()))))
                .files()
                .stream();
    }

    private static String commonStart(String one, String other) {
        int[] points = one.codePoints().toArray();
        int end = Arrays.mismatch(points, other.codePoints().toArray());
        return end < 0 ? one : new String(points, 0, end);
    }

    /**
     * While the files were written, someone may have added one of the new partitions and renamed it, which keeps its
     * directory. Registering ours would then show that directory's rows twice.
     */
    void requireDirectoriesStillFree(QueryContext context) {
        if (added.isEmpty()) {
            return;
        }
        QualifiedName name = table.name();
        HivePartitions now = new HivePartitions(
                table.partitioned(),
                context.await(table.entry().lake().metastore().partitions(name.schema(), name.name())));
        Map<List<String>, Integer> registered = now.byValues();
        Map<Location, Long> owners =
                now.locations().collect(Collectors.groupingBy(directory -> directory, Collectors.counting()));
        added.forEach((values, directory) -> {
            if (owners.getOrDefault(directory, 0L) > (registered.containsKey(values) ? 1 : 0)) {
                throw new QueryException(
                        SqlState.CONCURRENT_CHANGE,
                        "Cannot add partition %s to %s: someone else has just given its directory %s to another partition. No row was written."
                                .formatted(values, name, directory));
            }
        });
    }

    /**
     * Someone else may have registered one of them since, which does no harm if they chose the same directory. Returns
     * those that may be theirs.
     */
    List<Partition> register(QueryContext context) {
        Metastore metastore = table.entry().lake().metastore();
        QualifiedName name = table.name();
        List<PartitionInput> inputs = added.entrySet().stream()
                .map(partition -> PartitionInput.builder()
                        .values(partition.getKey())
                        .storageDescriptor(table.entry().storage().toBuilder()
                                .location(partition.getValue().toString())
                                .build())
                        .build())
                .toList();
        if (inputs.isEmpty()
                || Changes.make(() -> metastore.createPartitions(name.schema(), name.name(), inputs), context)) {
            return List.of();
        }
        List<Partition> now = context.await(metastore.partitions(name.schema(), name.name()));
        HivePartitions current = new HivePartitions(table.partitioned(), now);
        Map<List<String>, Integer> registered = current.byValues();
        List<Partition> found = new ArrayList<>();
        added.forEach((values, directory) -> {
            Integer partition = registered.get(values);
            if (partition == null || !current.directory(partition).location().equals(directory)) {
                throw table.changed(context);
            }
            found.add(now.get(partition));
        });
        return found;
    }

    private Location add(List<String> values) {
        Location directory = directories.usual(root, values);
        if (directories.owners(directory) > 0) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT,
                    "Cannot add partition %s to %s: its directory %s is the location of another partition. Add it first with glue_add_partition, and give that a location of its own."
                            .formatted(values, table.name(), directory));
        }
        GlueLimits.location(directory);
        directories.take(directory.toString());
        added.put(values, directory);
        return directory;
    }
}
