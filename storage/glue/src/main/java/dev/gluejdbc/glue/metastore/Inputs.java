package dev.gluejdbc.glue.metastore;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.Database;
import software.amazon.awssdk.services.glue.model.DatabaseInput;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.PartitionInput;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.TableInput;

/** What to send so that an entry stays as it is. An update replaces everything, so a field left out here would be erased. */
public final class Inputs {
    private Inputs() {}

    public static TableInput.Builder of(Table table) {
        return TableInput.builder()
                .name(table.name())
                .description(table.description())
                .owner(table.owner())
                .lastAccessTime(table.lastAccessTime())
                .lastAnalyzedTime(table.lastAnalyzedTime())
                .retention(table.retention())
                .storageDescriptor(table.storageDescriptor())
                .partitionKeys(List.copyOf(table.partitionKeys()))
                .viewOriginalText(table.viewOriginalText())
                .viewExpandedText(table.viewExpandedText())
                .tableType(table.tableType())
                .parameters(table.parameters())
                .targetTable(table.targetTable());
    }

    /** Whether the table is what the input created. A parameter of its storage can tell it from a lookalike. */
    public static boolean madeFrom(Table table, TableInput input) {
        StorageDescriptor stored = table.storageDescriptor();
        StorageDescriptor sent = input.storageDescriptor();
        return stored != null
                && texts(stored.location(), table.viewOriginalText())
                        .equals(texts(sent.location(), input.viewOriginalText()))
                && described(stored.columns().stream()).equals(described(sent.columns().stream()))
                && stored.parameters().entrySet().containsAll(sent.parameters().entrySet());
    }

    /** Glue keeps the names and types of columns in lower case. */
    static String folded(@Nullable String text) {
        return Objects.requireNonNullElse(text, "").toLowerCase(Locale.ROOT);
    }

    private static List<List<String>> described(Stream<Column> columns) {
        return columns.map(column -> texts(folded(column.name()), folded(column.type()), column.comment()))
                .toList();
    }

    private static List<String> texts(@Nullable String... fields) {
        return Arrays.stream(fields)
                .map(field -> Objects.requireNonNullElse(field, ""))
                .toList();
    }

    public static DatabaseInput.Builder of(Database database) {
        return DatabaseInput.builder()
                .name(database.name())
                .description(database.description())
                .locationUri(database.locationUri())
                .parameters(database.parameters())
                .createTableDefaultPermissions(database.createTableDefaultPermissions())
                .targetDatabase(database.targetDatabase())
                .federatedDatabase(database.federatedDatabase());
    }

    public static PartitionInput.Builder of(Partition partition) {
        return PartitionInput.builder()
                .values(partition.values())
                .lastAccessTime(partition.lastAccessTime())
                .lastAnalyzedTime(partition.lastAnalyzedTime())
                .storageDescriptor(partition.storageDescriptor())
                .parameters(partition.parameters());
    }
}
