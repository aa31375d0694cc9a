package dev.gluejdbc.glue.metastore;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.glue.store.LocalStore;
import dev.gluejdbc.glue.store.Location;
import dev.gluejdbc.glue.store.PathNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import software.amazon.awssdk.core.SdkPojo;
import software.amazon.awssdk.services.glue.model.Database;
import software.amazon.awssdk.services.glue.model.DatabaseInput;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.PartitionInput;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.TableInput;

/**
 * A catalog in a folder, with no server. Every call does its work on the caller's thread.
 *
 * <pre>
 * catalog/format.version
 * catalog/DATABASE/database.json
 * catalog/DATABASE/TABLE/table.json
 * catalog/DATABASE/TABLE/partitions.jsonl
 * </pre>
 */
public final class DirectoryMetastore implements Metastore {
    private static final String DATABASE = "database.json";
    private static final String TABLE = "table.json";
    private static final String PARTITIONS = "partitions.jsonl";

    private final CatalogFolder folder;
    private final GlueJson json;

    private DirectoryMetastore(Location home) {
        this.folder = new CatalogFolder(home.child("catalog").toLocalPath());
        this.json = new GlueJson(home);
    }

    /** Opens the catalog in a folder, or starts one there with a database {@code default}. */
    public static DirectoryMetastore open(Location home) {
        DirectoryMetastore metastore = new DirectoryMetastore(home);
        try {
            metastore.folder.open(() -> metastore.store(
                    metastore.pathOf("default").resolve(DATABASE),
                    DatabaseInput.builder().name("default").build()));
        } catch (IOException failure) {
            throw LocalStore.explain("open the catalog in " + home, failure);
        }
        return metastore;
    }

    /** Whether {@link #open} would find a catalog there, and so write nothing. */
    public static boolean exists(Location home) {
        return new DirectoryMetastore(home).folder.exists();
    }

    @Override
    public Object identity() {
        return folder.root();
    }

    @Override
    public CompletableFuture<List<Database>> databases() {
        return perform(() -> loadEach(folder.root(), DATABASE, Database::builder, Database.class));
    }

    @Override
    public CompletableFuture<Optional<Database>> database(String name) {
        return perform(() -> load(pathOf(name).resolve(DATABASE), Database::builder, Database.class).stream()
                .findFirst());
    }

    @Override
    public CompletableFuture<List<Table>> tables(String database) {
        return perform(() -> loadEach(existing(database), TABLE, Table::builder, Table.class));
    }

    @Override
    public CompletableFuture<Optional<Table>> table(String database, String name) {
        return perform(() -> load(pathOf(database, name).resolve(TABLE), Table::builder, Table.class).stream()
                .findFirst());
    }

    @Override
    public CompletableFuture<List<Partition>> partitions(String database, String table) {
        return perform(() -> load(existing(database, table).resolve(PARTITIONS), Partition::builder, Partition.class));
    }

    @Override
    public CompletableFuture<?> createDatabase(DatabaseInput database) {
        return change(() -> create(pathOf(database.name()).resolve(DATABASE), database, "Database " + database.name()));
    }

    @Override
    public CompletableFuture<?> deleteDatabase(String name) {
        return change(() -> delete(existing(name)));
    }

    @Override
    public CompletableFuture<Optional<Table>> deleteDatabaseIfEmpty(String name) {
        return change(() -> {
            Optional<Table> held = loadEach(existing(name), TABLE, Table::builder, Table.class).stream()
                    .findFirst();
            if (held.isEmpty()) {
                delete(existing(name));
            }
            return held;
        });
    }

    @Override
    public CompletableFuture<?> createTable(String database, TableInput table) {
        return change(() -> create(
                existing(database).resolve(PathNames.ofName(table.name())).resolve(TABLE),
                table,
                "Table " + database + "." + table.name()));
    }

    @Override
    public CompletableFuture<?> deleteTable(String database, String name) {
        return change(() -> delete(existing(database, name)));
    }

    @Override
    public CompletableFuture<Boolean> createPartitions(String database, String table, List<PartitionInput> partitions) {
        return change(() -> {
            Path file = existing(database, table).resolve(PARTITIONS);
            List<PartitionInput> all = new ArrayList<>(load(file, PartitionInput::builder, PartitionInput.class));
            Set<List<String>> values =
                    all.stream().map(PartitionInput::values).collect(Collectors.toCollection(HashSet::new));
            Map<String, String> locations = new HashMap<>();
            all.forEach(
                    partition -> locations.put(locationOf(partition).toLowerCase(Locale.ROOT), locationOf(partition)));
            List<PartitionInput> added = partitions.stream()
                    .filter(partition -> values.add(partition.values()))
                    .toList();
            for (PartitionInput partition : added) {
                String location = locationOf(partition);
                // On a disk that ignores case, the two would share their files without meaning to.
                if (!locations
                        .computeIfAbsent(location.toLowerCase(Locale.ROOT), folded -> location)
                        .equals(location)) {
                    throw new QueryException(
                            SqlState.CONCURRENT_CHANGE,
                            "Another partition of %s.%s has just taken the directory %s. Run the statement again."
                                    .formatted(database, table, location));
                }
            }
            all.addAll(added);
            CatalogFolder.write(file, json.write(all));
            return added.size() == partitions.size();
        });
    }

    @Override
    public CompletableFuture<?> updateDatabase(Database read, DatabaseInput replacement) {
        return change(() ->
                replace(existing(read.name()).resolve(DATABASE), read, replacement, Database::builder, Database.class));
    }

    @Override
    public CompletableFuture<?> updateTable(String database, Table read, TableInput replacement) {
        return change(() -> replace(
                existing(database, read.name()).resolve(TABLE), read, replacement, Table::builder, Table.class));
    }

    @Override
    public CompletableFuture<Partition> partition(String database, String table, List<String> values) {
        return partitions(database, table)
                .thenApply(all -> all.stream()
                        .filter(partition -> partition.values().equals(values))
                        .findFirst()
                        .orElseThrow(() -> noPartition(values)));
    }

    @Override
    public CompletableFuture<List<Partition>> partitionsWithColumns(
            String database, String table, List<List<String>> values) {
        Set<List<String>> wanted = Set.copyOf(values);
        return partitions(database, table)
                .thenApply(all -> all.stream()
                        .filter(partition -> wanted.contains(partition.values()))
                        .toList());
    }

    @Override
    public CompletableFuture<?> replacePartition(
            String database, String table, List<String> values, PartitionInput replacement) {
        return exchangePartition(database, table, values, List.of(replacement));
    }

    @Override
    public CompletableFuture<?> deletePartition(String database, String table, List<String> values) {
        return exchangePartition(database, table, values, List.of());
    }

    private CompletableFuture<Boolean> exchangePartition(
            String database, String table, List<String> values, List<PartitionInput> replacements) {
        return change(() -> {
            Path file = existing(database, table).resolve(PARTITIONS);
            List<PartitionInput> all = new ArrayList<>(load(file, PartitionInput::builder, PartitionInput.class));
            if (!all.removeIf(partition -> partition.values().equals(values))) {
                throw noPartition(values);
            }
            for (PartitionInput replacement : replacements) {
                if (all.stream().anyMatch(partition -> partition.values().equals(replacement.values()))) {
                    throw new QueryException(
                            SqlState.DUPLICATE_OBJECT, "Partition %s already exists.".formatted(replacement.values()));
                }
                all.add(replacement);
            }
            CatalogFolder.write(file, json.write(all));
            return true;
        });
    }

    private <T> boolean replace(
            Path file, T read, SdkPojo replacement, Supplier<? extends SdkPojo> builder, Class<T> type)
            throws IOException {
        if (!load(file, builder, type).equals(List.of(read))) {
            throw new QueryException(SqlState.CONCURRENT_CHANGE, "Someone else has changed %s.".formatted(file));
        }
        return store(file, replacement);
    }

    private static QueryException noPartition(List<String> values) {
        return new QueryException(SqlState.UNDEFINED_OBJECT, "Partition %s does not exist.".formatted(values));
    }

    private static String locationOf(PartitionInput partition) {
        return Optional.ofNullable(partition.storageDescriptor())
                .map(StorageDescriptor::location)
                .orElse("");
    }

    private Path pathOf(String database) {
        return folder.root().resolve(PathNames.ofName(database));
    }

    private Path pathOf(String database, String table) {
        return pathOf(database).resolve(PathNames.ofName(table));
    }

    private Path existing(String database) {
        return holding(pathOf(database), DATABASE, "Database " + database);
    }

    private Path existing(String database, String table) {
        return holding(pathOf(database, table), TABLE, "Table " + database + "." + table);
    }

    private static Path holding(Path path, String file, String what) {
        if (!Files.exists(path.resolve(file))) {
            throw new QueryException(SqlState.UNDEFINED_OBJECT, what + " does not exist.");
        }
        return path;
    }

    private boolean create(Path file, SdkPojo content, String what) throws IOException {
        if (Files.exists(file)) {
            throw new QueryException(SqlState.DUPLICATE_OBJECT, what + " already exists.");
        }
        return store(file, content);
    }

    private boolean store(Path file, SdkPojo content) throws IOException {
        CatalogFolder.write(file, json.write(List.of(content)));
        return true;
    }

    private boolean delete(Path path) throws IOException {
        folder.delete(path);
        return true;
    }

    private <T> List<T> loadEach(Path parent, String file, Supplier<? extends SdkPojo> builder, Class<T> type)
            throws IOException {
        List<T> all = new ArrayList<>();
        for (Path child : CatalogFolder.subfolders(parent)) {
            all.addAll(load(child.resolve(file), builder, type));
        }
        return all;
    }

    private <T> List<T> load(Path file, Supplier<? extends SdkPojo> builder, Class<T> type) throws IOException {
        Optional<byte[]> content = CatalogFolder.read(file);
        try {
            return content.isPresent() ? json.read(content.get(), builder, type) : List.of();
        } catch (JsonProcessingException malformed) {
            throw new QueryException(
                    SqlState.CORRUPT_DATA,
                    "The catalog file %s is corrupt: %s.".formatted(file, malformed.getOriginalMessage()),
                    malformed);
        }
    }

    private <T> CompletableFuture<T> change(CatalogFolder.Work<T> work) {
        return perform(() -> folder.locked(work));
    }

    private <T> CompletableFuture<T> perform(CatalogFolder.Work<T> work) {
        return Futures.of(() -> {
            try {
                return work.run();
            } catch (IOException failure) {
                throw LocalStore.explain("use the catalog in " + folder.root(), failure);
            }
        });
    }
}
