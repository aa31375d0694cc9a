package dev.gluejdbc.glue.catalog;

import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.QualifiedName;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.SerDeInfo;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;
import software.amazon.awssdk.services.glue.model.Table;

/**
 * A table or view as the metastore holds it. Any part of it may be absent.
 *
 * @param name as it was asked for; through a resource link, the stored database is another
 */
public record Entry(QualifiedName name, Table stored, Lake lake) {
    public StorageDescriptor storage() {
        return Objects.requireNonNullElseGet(
                stored.storageDescriptor(), () -> StorageDescriptor.builder().build());
    }

    public boolean isView() {
        return "VIRTUAL_VIEW".equalsIgnoreCase(stored.tableType());
    }

    /** Users put a setting among the table's parameters or its SerDe's, and in any case. */
    public Optional<String> parameter(String key) {
        SerDeInfo serde = storage().serdeInfo();
        return Stream.of(stored.parameters(), serde == null ? Map.<String, String>of() : serde.parameters())
                .flatMap(parameters -> parameters.entrySet().stream())
                .filter(parameter -> key.equalsIgnoreCase(parameter.getKey()) && parameter.getValue() != null)
                .map(parameter -> parameter.getValue().strip())
                .findFirst();
    }

    public boolean isSet(String flag) {
        return parameter(flag).filter("true"::equalsIgnoreCase).isPresent();
    }

    /** The data columns, then the partition keys. A key that is repeated among the columns is shown once, as the key. */
    public List<Field> fields() {
        Set<String> keys = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        stored.partitionKeys().forEach(key -> keys.add(nameOf(key)));
        Stream<Column> data = storage().columns().stream()
                .filter(column -> !keys.contains(nameOf(column)))
                .filter(column -> !"false".equalsIgnoreCase(column.parameters().get("iceberg.field.current")));
        return Stream.concat(data, stored.partitionKeys().stream())
                .map(column ->
                        new Field(nameOf(column), GlueTypes.parse(column.type()), true, present(column.comment())))
                .toList();
    }

    public Optional<String> comment() {
        return present(stored.description())
                .or(() -> present(stored.parameters().get("comment")));
    }

    public static Optional<String> present(@Nullable String text) {
        return Optional.ofNullable(text).filter(value -> !value.isBlank());
    }

    private static String nameOf(Column column) {
        return Objects.requireNonNullElse(column.name(), "");
    }
}
