package dev.gluejdbc.glue.hive;

import dev.gluejdbc.formats.codec.Codec;
import dev.gluejdbc.glue.catalog.Entry;
import dev.gluejdbc.glue.io.MetadataCache;
import dev.gluejdbc.glue.store.Location;
import dev.gluejdbc.glue.store.Upload;
import dev.gluejdbc.glue.write.ParquetOutput;
import dev.gluejdbc.glue.write.PartitionNumbers;
import dev.gluejdbc.glue.write.PartitionedRows;
import dev.gluejdbc.glue.write.Uploads;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.runtime.Setting;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.TableWriter;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.Vector;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One statement's rows on their way into a table: a file for each partition that they touch.
 *
 * <p>Without partitions they stream into an upload that is finished by the commit. With partitions they are set aside
 * until then, and written one partition after the other, so that memory does not grow with the number of partitions.
 */
final class HiveWriter implements TableWriter {
    private static final Setting<Integer> LEVEL =
            Setting.integer("compression_level", "How hard zstd tries.", 3, -131_072, 22);

    private final HiveTable table;
    private final List<Field> keys;
    private final int[] columnOrder;
    private final Registration registration;
    private final QueryContext context;
    private final Uploads uploads;
    private final ParquetOutput.Format format;
    private final PartitionNumbers partitions;
    private final PartitionedRows rows;
    private final List<List<String>> partitionValues = new ArrayList<>();
    private final String fileName = timeOrderedId() + ".parquet";
    private @Nullable ParquetOutput onlyFile;

    /**
     * Checks that the table can be written.
     *
     * @param columnOrder for each of the table's fields, its place in the batches
     * @param given the table's fields with the types that they have in the batches
     */
    HiveWriter(HiveTable table, int[] columnOrder, List<Field> given, Registration registration, QueryContext context) {
        this.table = table;
        this.columnOrder = columnOrder;
        this.registration = registration;
        this.context = context;
        List<Field> fields = IntStream.range(0, given.size())
                .mapToObj(index -> new Field(
                        table.fields().get(index).name(), given.get(index).type()))
                .toList();
        List<Field> data = fields.subList(0, table.firstKey());
        this.keys = fields.subList(table.firstKey(), fields.size());
        this.uploads = new Uploads(table.entry().lake().stores().storeOf(table.location()), context);
        this.format = new ParquetOutput.Format(data, codecOf(table.entry()), levelOf(table.entry()));
        this.partitions =
                new PartitionNumbers(keys.stream().map(Field::type).toList(), table.firstKey(), context.memory());
        this.rows = new PartitionedRows(data.stream().map(Field::type).toList(), context.memory());
    }

    @Override
    public void write(Batch batch) {

        Batch stored = new Batch(
                batch.size(), Arrays.stream(columnOrder).mapToObj(batch::column).toArray(Vector[]::new));
        if (keys.isEmpty()) {
            if (onlyFile == null) {
                onlyFile = new ParquetOutput(
                        format, uploads.create(table.location().child(fileName)), uploads, context.memory());
            }
            onlyFile.write(stored);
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
            PartitionPlacement placement = new PartitionPlacement(table, registration.prepare());
            if (onlyFile != null) {
                onlyFile.finish();
            }
            writePartitions(placement);
            uploads.awaitAll();
            registration.commit();
            placement.register(context);
        } finally {
            release();
        }
    }

    @Override
    public void abort() {
        try {
            uploads.discardAll();
        } finally {
            try {
                registration.undo();
            } finally {
                release();
            }
        }
    }

    /** All are placed before any is written. New ones go first, since nobody sees them before they are registered. */
    private void writePartitions(PartitionPlacement placement) {
        Map<List<String>, List<Integer>> numbers = IntStream.range(0, partitionValues.size())
                .boxed()
                .collect(Collectors.groupingBy(partitionValues::get, LinkedHashMap::new, Collectors.toList()));
        Map<List<String>, Location> directories = new LinkedHashMap<>();
        numbers.keySet().stream()
                .sorted(Comparator.comparing(values -> !placement.isNew(values)))
                .forEachOrdered(values -> directories.put(values, placement.directoryOf(values)));
        Map<List<String>, Upload> targets = new LinkedHashMap<>();
        directories.forEach((values, directory) -> targets.put(values, uploads.create(directory.child(fileName))));
        targets.forEach((values, upload) -> {
            ParquetOutput file = new ParquetOutput(format, upload, uploads, context.memory());
            Objects.requireNonNull(numbers.get(values))
                    .forEach(partition -> rows.read(partition, batch -> {
                        context.cancellation().check();
                        file.write(batch);
                    }));
            file.finish();
        });
    }

    private void release() {
        MetadataCache.invalidate(context.runtime());
        partitions.close();
        rows.close();
    }

    private static Codec codecOf(Entry entry) {
        String name = entry.parameter("parquet.compression").orElse("snappy");
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "snappy" -> Codec.SNAPPY;
            case "gzip" -> Codec.GZIP;
            case "zstd" -> Codec.ZSTD;
            case "lz4_raw" -> Codec.LZ4_RAW;
            case "none", "uncompressed" -> Codec.NONE;
            default ->
                throw Setting.invalid(
                        "parquet.compression of " + entry.name(), name, "snappy, gzip, zstd, lz4_raw or none");
        };
    }

    private static OptionalInt levelOf(Entry entry) {
        Optional<String> level = entry.parameter(LEVEL.name()).filter(text -> codecOf(entry) == Codec.ZSTD);
        return level.isPresent() ? OptionalInt.of(LEVEL.parser().apply(level.get())) : OptionalInt.empty();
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
