package dev.gluejdbc.glue.hive;

import dev.gluejdbc.glue.catalog.Entry;
import dev.gluejdbc.glue.catalog.EntryKinds;
import dev.gluejdbc.glue.io.StatementMemo;
import dev.gluejdbc.glue.io.WeighedCache;
import dev.gluejdbc.glue.listing.Layout;
import dev.gluejdbc.glue.metastore.Metastore;
import dev.gluejdbc.glue.store.Location;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.QualifiedName;
import dev.gluejdbc.type.SimpleType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;

/**
 * What the first page of a table's partitions shows that may keep it from a remote engine. To list them all would take
 * longer than the query, for just those tables that are worth sending.
 *
 * @param oddity a reason that follows the table's name, with {@code %s} for the engine
 * @param storages the table's own, with the SerDe and input format of each partition that has others
 * @param cutKeys the timestamp keys that were seen with more than milliseconds
 * @param keysWithApostrophes those that were seen with one in a value
 * @param areAllSeen whether the table is known to have no other partitions
 */
record RemotePartitions(
        Optional<String> oddity,
        List<StorageDescriptor> storages,
        Set<String> cutKeys,
        Set<String> keysWithApostrophes,
        boolean areAllSeen,
        Instant seen) {
    /** So many take long enough to fetch that what they show is remembered for a while. */
    private static final int FEWEST_WORTH_KEEPING = 100;

    private static final Duration MAX_AGE = Duration.ofMinutes(10);
    private static final int CACHE_SHARE = 256;
    private static final int BYTES_PER_TABLE = 16 << 10;

    /** It waits. */
    static RemotePartitions of(HiveTable table, QueryContext context) {
        Entry entry = table.entry();
        if (entry.partitionKeys().isEmpty() || entry.isProjected()) {
            return new RemotePartitions(
                    Optional.empty(), List.of(), Set.of(), Set.of(), /* areAllSeen= */ false, context.start());
        }
        List<Object> key =
                List.of(RemotePartitions.class, entry.lake().metastore().identity(), entry.name(), entry.stored());
        return StatementMemo.get(context, key, () -> recent(key, table, context));
    }

    private static RemotePartitions recent(Object key, HiveTable table, QueryContext context) {
        WeighedCache cache = WeighedCache.shared(context.runtime(), "first partitions", CACHE_SHARE);
        if (cache.get(key) instanceof RemotePartitions known
                && known.seen().plus(MAX_AGE).isAfter(context.start())) {
            return known;
        }
        QualifiedName name = table.name();
        Metastore metastore = table.entry().lake().metastore();
        List<Partition> first = context.await(metastore.firstPartitions(name.schema(), name.name()));
        boolean areMany = first.size() >= FEWEST_WORTH_KEEPING;
        List<Field> fields = table.partitioned().keys();
        // A timestamp key is safe only if no partition has microseconds, and a short page need not be the last.
        boolean listsAll = !areMany && fields.stream().anyMatch(field -> field.type() == SimpleType.TIMESTAMP);
        List<Partition> listed = listsAll ? context.await(metastore.partitions(name.schema(), name.name())) : first;
        RemoteKeys keys = new RemoteKeys(table.entry(), fields, listed);
        RemotePartitions found = new RemotePartitions(
                oddityOf(table, listed).or(() -> keys.misspelling().map(RemotePartitions::misspelt)),
                storagesOf(table.entry(), listed),
                keys.cut(),
                keys.withApostrophes(),
                listsAll,
                context.start());
        if (areMany) {
            cache.put(key, found, BYTES_PER_TABLE);
        }
        return found;
    }

    /** We need only the SerDe, and take a partition's from its table if it has none. */
    static boolean isIncomplete(@Nullable StorageDescriptor storage) {
        return storage == null
                || storage.serdeInfo() == null
                || storage.inputFormat() == null
                || storage.outputFormat() == null;
    }

    private static Optional<String> oddityOf(HiveTable table, List<Partition> partitions) {
        if (partitions.stream().map(Partition::storageDescriptor).anyMatch(RemotePartitions::isIncomplete)) {
            return Optional.of("has a partition without a SerDe, an InputFormat or an OutputFormat, which %s requires");
        }
        if (partitions.stream().anyMatch(partition -> partition.values().contains("\\N"))) {
            return Optional.of("has a partition with the value \\N, which %s takes for NULL");
        }
        return areNested(table, partitions)
                ? Optional.of("has a partition inside another, whose rows %s reads twice")
                : Optional.empty();
    }

    private static String misspelt(String value) {
        return "has the partition " + value.replace("%", "%%") + ", whose value %s does not read as we do";
    }

    private static boolean areNested(HiveTable table, List<Partition> partitions) {
        Set<Location> locations =
                new HivePartitions(table.partitioned(), partitions).locations().collect(Collectors.toSet());
        Layout layout = new Layout(table.location(), locations);
        return locations.stream().anyMatch(location -> layout.around(location).isPresent());
    }

    private static List<StorageDescriptor> storagesOf(Entry entry, List<Partition> partitions) {
        return partitions.stream()
                .map(Partition::storageDescriptor)
                .filter(Objects::nonNull)
                .filter(own -> EntryKinds.serdeOf(own).isPresent())
                .map(own -> entry.storage().toBuilder()
                        .serdeInfo(own.serdeInfo())
                        .inputFormat(Entry.present(own.inputFormat())
                                .orElse(entry.storage().inputFormat()))
                        .build())
                .distinct()
                .filter(storage -> !storage.equals(entry.storage()))
                .toList();
    }
}
