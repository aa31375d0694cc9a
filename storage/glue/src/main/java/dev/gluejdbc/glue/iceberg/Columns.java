package dev.gluejdbc.glue.iceberg;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.formats.FieldIdentity;
import dev.gluejdbc.glue.catalog.Entry;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.UnreadableType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SingleValueParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** One of a table's schemas, or a part of one, as our fields and the way to find them in files. */
final class Columns {
    private final Schema schema;
    private final Map<Integer, JsonNode> defaults;
    private final Optional<NameMapping> mapping;
    private final List<Field> fields;
    private final Map<Integer, Integer> indexes = new HashMap<>();
    private final Formats formats;

    Columns(Schema schema, MetadataJson json) {
        this(schema, schema.schemaId(), json);
    }

    /** @param schemaId that of the schema from which these columns are taken */
    Columns(Schema schema, int schemaId, MetadataJson json) {
        this.schema = schema;
        this.defaults = json.defaults().getOrDefault(schemaId, Map.of());
        this.mapping = Entry.present(json.table().properties().get(TableProperties.DEFAULT_NAME_MAPPING))
                .map(NameMappingParser::fromJson);
        List<String> names = IcebergTypes.namesOf(schema.columns());
        this.fields = IntStream.range(0, names.size())
                .mapToObj(index -> fieldOf(names.get(index), schema.columns().get(index)))
                .toList();
        schema.columns().forEach(column -> indexes.put(column.fieldId(), indexes.size()));
        if (indexes.size() < fields.size()) {
            throw new IllegalArgumentException("Two columns have the same id");
        }
        this.formats = Formats.of(
                fields, schema.columns().stream().map(this::identityOf).toList());
    }

    Schema schema() {
        return schema;
    }

    List<Field> fields() {
        return fields;
    }

    Formats formats() {
        return formats;
    }

    /** The index of the field with this id, if that is a column of single values that we can read. */
    OptionalInt indexOfScalar(int id) {
        Integer index = indexes.get(id);
        return index != null && fields.get(index).type().isScalar() ? OptionalInt.of(index) : OptionalInt.empty();
    }

    private static Field fieldOf(String name, NestedField column) {
        return new Field(name, IcebergTypes.of(column.type()), column.isOptional(), Entry.present(column.doc()));
    }

    private FieldIdentity identityOf(NestedField field) {
        Type type = IcebergTypes.of(field.type());
        if (type instanceof UnreadableType) {
            return FieldIdentity.ofId(field.fieldId(), List.of());
        }
        return new FieldIdentity(
                OptionalInt.of(field.fieldId()),
                namesInFiles(field),
                Optional.ofNullable(defaults.get(field.fieldId()))
                        .map(value -> new Literal(type, valueOf(field, value))),
                IcebergTypes.partsOf(field.type()).stream()
                        .map(this::identityOf)
                        .toList());
    }

    /** What files without ids call it. Where no mapping says, Trino and Athena use today's name. */
    private List<String> namesInFiles(NestedField field) {
        if (mapping.isEmpty()) {
            return List.of(field.name());
        }
        MappedField mapped = mapping.get().find(field.fieldId());
        return mapped == null ? List.of() : List.copyOf(mapped.names());
    }

    /** A struct's value names its members by id, and those that it leaves out have their own defaults. */
    private @Nullable Object valueOf(NestedField field, @Nullable JsonNode value) {
        if (value == null || value.isNull()) {
            return null;
        }
        List<NestedField> parts = IcebergTypes.partsOf(field.type());
        List<@Nullable Object> items = new ArrayList<>();
        switch (field.type().typeId()) {
            case STRUCT ->
                parts.forEach(member -> {
                    JsonNode given = value.get(Integer.toString(member.fieldId()));
                    items.add(valueOf(member, given == null ? defaults.get(member.fieldId()) : given));
                });
            case LIST -> value.forEach(element -> items.add(valueOf(parts.get(0), element)));
            case MAP ->
                IntStream.range(0, value.required("keys").size())
                        .forEach(entry -> items.add(new Items(Arrays.asList(
                                valueOf(parts.get(0), value.required("keys").required(entry)),
                                valueOf(parts.get(1), value.required("values").required(entry))))));
            default -> {
                return Values.box(IcebergTypes.of(field.type()), SingleValueParser.fromJson(field.type(), value));
            }
        }
        if (!value.isContainerNode()) {
            throw new IllegalArgumentException("The default of \"%s\" does not have its type".formatted(field.name()));
        }
        return new Items(items);
    }
}
