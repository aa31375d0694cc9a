package dev.gluejdbc.glue.hive;

import dev.gluejdbc.glue.io.MetadataCache;
import dev.gluejdbc.glue.metastore.Changes;
import dev.gluejdbc.glue.store.Location;
import dev.gluejdbc.glue.write.FileSeries;
import dev.gluejdbc.glue.write.Leftovers;
import dev.gluejdbc.glue.write.OutputFormat;
import dev.gluejdbc.glue.write.Outputs;
import dev.gluejdbc.glue.write.PartitionNumbers;
import dev.gluejdbc.glue.write.PartitionedRows;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Reservation;
import dev.gluejdbc.runtime.Settings;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.TableWriter;
import dev.gluejdbc.vector.Batch;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.model.Partition;

/**
 * One statement's rows on their way into a table: a file for each partition that they touch.
 *
 * <p>Without partitions they stream into an upload that is finished by the commit. With partitions they are set aside
 * until then, and written one partition after the other, so that memory does not grow with the number of partitions.
 */
final class HiveWriter implements TableWriter {
    private static final long BYTES_PER_ENTRY = 2048;

    private final HiveTable table;
    private final List<Field> keys;
    private final StoredRows storedRows;
    private final StringLengths lengths;
    private final Registration registration;
    private final QueryContext context;
    private final Outputs outputs;
    private final OutputFormat format;
    private final PartitionNumbers partitions;
    private final PartitionedRows rows;
    private final PartitionColumns partitionColumns;
    private final Reservation entries;
    private final List<List<String>> partitionValues = new ArrayList<>();
    private final UUID fileName = timeOrderedId();
    private final List<String> warnings = new ArrayList<>();
    private @Nullable FileSeries unpartitioned;

    /**
     * Checks that the table can be written.
     *
     * @param columnOrder for each of the table's fields, its place in the batches
     * @param given the batches' columns
     */
    HiveWriter(HiveTable table, int[] columnOrder, List<Field> given, Registration registration, QueryContext context) {
        this.table = table;
        this.registration = registration;
        this.context = context;
        List<Field> fields = Field.visible(table.fields());
        List<Field> data = fields.subList(0, table.firstKey());
        this.storedRows = new StoredRows(given, columnOrder, fields, context.setting(Settings.TIME_ZONE));
        this.lengths = new StringLengths(table.entry(), fields);
        this.keys = table.keys();
        this.partitionColumns = new PartitionColumns(table);
        this.entries = context.memory().reservation("the partitions of " + table.name());
        this.outputs = new Outputs(table.entry().lake().stores().storeOf(table.location()), context);
        this.format = table.outputFormat(Partitioned.WHOLE.get(0));
        this.partitions =
                new PartitionNumbers(keys.stream().map(Field::type).toList(), table.firstKey(), context.memory());
        this.rows = new PartitionedRows(data.stream().map(Field::type).toList(), context);
    }

    @Override
    public void write(Batch batch) {
        Batch stored = storedRows.of(batch);
        lengths.check(stored);
        if (keys.isEmpty()) {
            if (unpartitioned == null) {
                unpartitioned = filesIn(table.location(), format, true);
            }
            unpartitioned.write(stored);
            return;
        }
        rows.add(stored, partitions.number(stored));
        while (partitionValues.size() < partitions.count()) {
            int partition = partitionValues.size();
            partitionValues.add(IntStream.range(0, keys.size())
                    .mapToObj(key -> PartitionNames.format(keys.get(key), partitions.value(partition, key)))
                    .toList());
        }
    }

    @Override
    public void commit() {
        try {
            List<Partition> registered = registration.prepare();
            // A new partition's entry refers to each of the table's columns.
            entries.grow(partitionValues.size() * (BYTES_PER_ENTRY + (long) Long.BYTES * table.firstKey()));
            PartitionPlacement placement = new PartitionPlacement(table, registered);
            if (unpartitioned != null) {
                unpartitioned.finish();
            }
            writePartitions(placement);
            outputs.awaitAll();
            List<Partition> shared = Changes.together(
                    table.entry().lake().metastore(),
                    outputs.uploads().localFiles(),
                    () -> register(placement),
                    context);
            partitionColumns.update(shared, context);
        } finally {
            release();
        }
    }

    private List<Partition> register(PartitionPlacement placement) {
        registration.commit();
        if (registration instanceof Insertion) {
            placement.requireDirectoriesStillFree(context);
        }
        List<Partition> shared = placement.register(context);
        context.cancellation().check();
        return shared;
    }

    /** A new table goes before its files, so that nobody finds it with some of its rows. */
    @Override
    public void abort() {
        try {
            Leftovers.removeBoth(registration::undo, outputs::discardAll);
        } finally {
            release();
        }
    }

    @Override
    public List<String> warnings() {
        return Stream.of(outputs.warnings(), partitionColumns.warnings(), registration.warnings(), warnings)
                .flatMap(List::stream)
                .toList();
    }

    /**
     * All are placed before any is written. Nobody sees a new partition or a local file before the commit, so those go out
     * at once; the others wait until every row has been encoded, since that can refuse a value.
     */
    private void writePartitions(PartitionPlacement placement) {
        Map<List<String>, List<Integer>> numbers = IntStream.range(0, partitionValues.size())
                .boxed()
                .collect(Collectors.groupingBy(partitionValues::get, LinkedHashMap::new, Collectors.toList()));
        Map<List<String>, FileSeries> files = new LinkedHashMap<>();
        numbers.keySet().stream()
                .sorted(Comparator.comparing(values -> !placement.isNew(values)))
                .forEachOrdered(values -> {
                    OutputFormat own = placement
                            .registered(values)
                            .map(table::outputFormat)
                            .orElse(format);
                    files.put(values, filesIn(placement.directoryOf(values), own, !placement.isNew(values)));
                });
        if (registration instanceof Insertion) {
            placement.warnOfOldFiles(context).ifPresent(warnings::add);
        }
        partitionColumns.update(
                numbers.keySet().stream()
                        .flatMap(values -> placement.registered(values).stream())
                        .toList(),
                context);
        files.forEach((values, series) -> {
            Objects.requireNonNull(numbers.get(values))
                    .forEach(partition -> rows.read(partition, batch -> {
                        context.cancellation().check();
                        series.write(batch);
                    }));
            series.finish();
        });
    }

    private void release() {
        MetadataCache.invalidate(context.runtime());
        partitions.close();
        entries.close();
        rows.close();
    }

    /** @param isRead whether queries already look in the directory */
    private FileSeries filesIn(Location directory, OutputFormat own, boolean isRead) {
        return new FileSeries(outputs, own, directory, fileName.toString(), isRead && !directory.isLocal());
    }

    /** A UUID of version 7, to the microsecond, so that a scan meets rows in the order in which they were inserted. */
    private static UUID timeOrderedId() {
        Instant now = Instant.now();
        long microseconds = now.getLong(ChronoField.MICRO_OF_SECOND) % 1000;
        return new UUID(
                now.toEpochMilli() << 16 | 0x7000 | microseconds,
                UUID.randomUUID().getLeastSignificantBits());
    }
}
