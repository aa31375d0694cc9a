package dev.gluejdbc.formats.avro;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.NestingLimit;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.UnreadableType;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** The SQL types of Avro schemas. */
public final class AvroTypes {
    /** A named type may be used twice in one that is used twice, and so on, so a short schema can mean a vast type. */
    static final int MAX_PARTS = 100_000;

    private final Set<String> enclosing = new HashSet<>();
    private int parts;

    private AvroTypes() {}

    /** The columns of a schema's text. One that no SQL type can hold has an {@link UnreadableType}. */
    public static List<Field> columns(String schema) {
        return columns(parse(schema, SqlState.INVALID_DEFINITION));
    }

    static List<Field> columns(Schema schema) {
        AvroTypes types = new AvroTypes();
        return row(schema).getFields().stream()
                .map(field -> new Field(
                        field.name(), types.typeOf(field.schema(), 0), true, Optional.ofNullable(field.doc())))
                .toList();
    }

    static Type typeOf(Schema schema) {
        return new AvroTypes().typeOf(schema, 0);
    }

    /** Like Avro's own file reader, it does not insist on valid names or defaults. */
    static Schema parse(String text, SqlState failure) {
        SchemaCost.check(text);
        try {
            return new Schema.Parser(NameValidator.NO_VALIDATION)
                    .setValidateDefaults(false)
                    .parse(text);
        } catch (RuntimeException invalid) {
            // The library reports a bad schema with exceptions of many kinds.
            String reason = (invalid.getCause() instanceof JsonProcessingException
                            ? "it is not well-formed JSON."
                            : Objects.requireNonNullElse(invalid.getMessage(), ""))
                    .lines()
                    .findFirst()
                    .orElse("");
            throw new QueryException(
                    failure,
                    "The Avro schema is not valid: " + reason.substring(0, Math.min(200, reason.length())),
                    invalid);
        }
    }

    /** The record whose fields are the columns. Any other schema is one column, which is stored no differently. */
    static Schema row(Schema schema) {
        Schema present = withoutNull(schema);
        return present.getType() == Schema.Type.RECORD
                ? present
                : Schema.createRecord("row", null, "glue_jdbc", false, List.of(new Schema.Field("value", schema)));
    }

    /** The other branch of a union of null and one type; any other schema as it is. */
    static Schema withoutNull(Schema schema) {
        List<Schema> branches = branches(schema);
        return branches.size() == 1 ? branches.get(0) : schema;
    }

    /** What a value that is not null can be. */
    static List<Schema> branches(Schema schema) {
        return (schema.isUnion() ? schema.getTypes() : List.of(schema))
                .stream().filter(branch -> branch.getType() != Schema.Type.NULL).toList();
    }

    static QueryException tooLarge() {
        return new QueryException(
                SqlState.LIMIT_EXCEEDED, "The Avro schema expands to more than the limit of " + MAX_PARTS + " fields.");
    }

    private Type typeOf(Schema schema, int depth) {
        if (++parts > MAX_PARTS) {
            throw tooLarge();
        }
        if (depth >= NestingLimit.MAX_DEPTH) {
            return new UnreadableType("Avro nested more than " + NestingLimit.MAX_DEPTH + " deep");
        }
        return switch (Logical.of(schema)) {
            case DATE -> SimpleType.DATE;
            case UUID -> SimpleType.UUID;
            case TIME_MILLIS, TIME_MICROS -> SimpleType.TIME;
            case TIMESTAMP_MILLIS, TIMESTAMP_MICROS -> SimpleType.TIMESTAMP;
            case TIMESTAMP_NANOS -> SimpleType.TIMESTAMP_NS;
            case DECIMAL ->
                Logical.precision(schema) <= DecimalType.MAX_PRECISION
                        ? new DecimalType(Logical.precision(schema), Logical.scale(schema))
                        : new UnreadableType(
                                "decimal(%d,%d)".formatted(Logical.precision(schema), Logical.scale(schema)));
            case NONE -> plainType(schema, depth);
        };
    }

    private Type plainType(Schema schema, int depth) {
        return switch (schema.getType()) {
            case NULL -> SimpleType.NULL;
            case BOOLEAN -> SimpleType.BOOLEAN;
            case INT -> SimpleType.INTEGER;
            case LONG -> SimpleType.BIGINT;
            case FLOAT -> SimpleType.FLOAT;
            case DOUBLE -> SimpleType.DOUBLE;
            case STRING, ENUM -> SimpleType.VARCHAR;
            case BYTES, FIXED -> SimpleType.BLOB;
            case ARRAY -> holding(typeOf(schema.getElementType(), depth + 1), ListType::new);
            case MAP ->
                holding(typeOf(schema.getValueType(), depth + 1), value -> new MapType(SimpleType.VARCHAR, value));
            case RECORD -> struct(schema, depth);
            case UNION -> union(schema, depth);
        };
    }

    private static Type holding(Type part, UnaryOperator<Type> container) {
        return part instanceof UnreadableType ? part : container.apply(part);
    }

    private Type struct(Schema record, int depth) {
        if (record.getFields().isEmpty()) {
            return new UnreadableType("empty Avro record " + record.getName());
        }
        if (!enclosing.add(record.getFullName())) {
            return new UnreadableType("recursive Avro record " + record.getName());
        }
        List<StructType.Member> members = record.getFields().stream()
                .map(field -> new StructType.Member(field.name(), typeOf(field.schema(), depth + 1)))
                .toList();
        enclosing.remove(record.getFullName());
        return members.stream()
                .map(StructType.Member::type)
                .filter(UnreadableType.class::isInstance)
                .findFirst()
                .orElseGet(() -> new StructType(members));
    }

    private Type union(Schema union, int depth) {
        Set<Type> types =
                branches(union).stream().map(branch -> typeOf(branch, depth)).collect(Collectors.toSet());
        if (types.size() <= 1) {
            return types.stream().findAny().orElse(SimpleType.NULL);
        }
        if (types.equals(Set.of(SimpleType.INTEGER, SimpleType.BIGINT))) {
            return SimpleType.BIGINT;
        }
        if (Set.of(SimpleType.INTEGER, SimpleType.FLOAT, SimpleType.DOUBLE).containsAll(types)) {
            return SimpleType.DOUBLE;
        }
        return new UnreadableType(
                branches(union).stream().map(Schema::getName).collect(Collectors.joining(",", "uniontype<", ">")));
    }
}
