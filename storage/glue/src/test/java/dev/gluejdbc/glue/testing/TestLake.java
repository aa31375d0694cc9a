package dev.gluejdbc.glue.testing;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.formats.codec.Codec;
import dev.gluejdbc.formats.parquet.ParquetWriter;
import dev.gluejdbc.formats.parquet.RowGroupEncoder;
import dev.gluejdbc.glue.catalog.Lake;
import dev.gluejdbc.glue.catalog.LakeCatalog;
import dev.gluejdbc.glue.metastore.DirectoryMetastore;
import dev.gluejdbc.glue.metastore.Metastore;
import dev.gluejdbc.glue.store.Location;
import dev.gluejdbc.glue.store.Stores;
import dev.gluejdbc.runtime.Cancellation;
import dev.gluejdbc.spi.Catalog;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.QualifiedName;
import dev.gluejdbc.spi.Table;
import dev.gluejdbc.spi.TableDefinition;
import dev.gluejdbc.spi.TableWriter;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.glue.model.PartitionInput;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;

/** A catalog whose entries are in a folder and whose files are in a {@link FakeStore}, under {@code s3://lake/w}. */
public final class TestLake extends Statements {
    public static final Field ID = new Field("id", SimpleType.BIGINT);
    public static final Field DAY = new Field("day", SimpleType.INTEGER);
    public static final Field CODE = new Field("code", SimpleType.VARCHAR);

    public final FakeStore store = new FakeStore();
    public final Metastore metastore;
    public final Catalog catalog;

    public TestLake(Path folder) {
        metastore = DirectoryMetastore.open(Location.of(folder), new Cancellation());
        catalog = new LakeCatalog(
                "glue",
                "default",
                true,
                context -> new Lake(
                        metastore,
                        Stores.remote(() -> store, context),
                        Optional.of(Location.parse("s3://lake/w")),
                        Optional.empty()));
    }

    /** Of a table that is filled from a query. */
    public static TableDefinition definition(
            String name, List<Field> fields, List<String> keys, Map<String, String> options) {
        return new TableDefinition(new QualifiedName("glue", "default", name), fields, keys, options, true);
    }

    /** The same table, declared without rows. */
    public static TableDefinition declared(TableDefinition table) {
        return new TableDefinition(table.name(), table.fields(), table.partitionedBy(), table.options(), false);
    }

    public Table table(String name) {
        return (Table) catalog.findRelation("default", name, context()).orElseThrow();
    }

    public List<String> rows(String table) {
        return rows(table(table));
    }

    public Table create(String name, List<Field> fields, List<String> keys, List<? extends List<?>> rows) {
        commit(catalog.createTable(definition(name, fields, keys, Map.of()), false, context()), fields, rows);
        store.forgetRequests();
        return table(name);
    }

    /** Table {@code t}, with a partition for each day from 0 on, which holds one row whose id is the day. */
    public Table createDays(int days) {
        return create(
                "t",
                List.of(ID, DAY),
                List.of("day"),
                IntStream.range(0, days).mapToObj(day -> row(day, day)).toList());
    }

    public void insert(String name, List<? extends List<?>> rows) {
        Table table = table(name);
        commit(table.insert(context()), Field.visible(table.fields()), rows);
    }

    public static void commit(TableWriter writer, List<Field> fields, List<? extends List<?>> rows) {
        try {
            write(writer, fields, rows);
            writer.commit();
        } catch (QueryException failure) {
            writer.abort();
            throw failure;
        }
    }

    public StorageDescriptor storageOf(String table) {
        return metastore.table("default", table).join().orElseThrow().storageDescriptor();
    }

    public void addPartition(String table, String value, String location) {
        addPartition(
                table, value, storageOf(table).toBuilder().location(location).build());
    }

    public void addPartition(String table, String value, StorageDescriptor storage) {
        metastore
                .createPartitions(
                        "default",
                        table,
                        List.of(PartitionInput.builder()
                                .values(value)
                                .storageDescriptor(storage)
                                .build()))
                .join();
    }

    /** Stores a Parquet file with one column, {@code id}. */
    public void put(String key, long... ids) {
        store.objects.put(key, parquet(ID, ids));
    }

    public static byte[] parquet(Field column, long... values) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ParquetWriter writer = new ParquetWriter(List.of(column), bytes, Codec.NONE, OptionalInt.empty());
        try {
            RowGroupEncoder group = writer.newRowGroup();
            group.write(new Batch(
                    values.length,
                    FlatVector.of(column.type(), Arrays.stream(values).boxed().toList())));
            writer.append(group.finish());
            writer.finish();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return bytes.toByteArray();
    }
}
