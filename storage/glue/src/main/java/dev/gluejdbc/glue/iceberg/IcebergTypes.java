package dev.gluejdbc.glue.iceberg;

import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Identifiers;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.UnreadableType;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Our types for Iceberg's. */
final class IcebergTypes {
    private IcebergTypes() {}

    /** A type that we lack makes all that hold it unreadable. */
    static Type of(org.apache.iceberg.types.Type type) {
        if (!type.isNestedType()) {
            return scalar(type);
        }
        List<NestedField> fields = partsOf(type);
        List<Type> parts = fields.stream().map(field -> of(field.type())).toList();
        for (Type part : parts) {
            if (part instanceof UnreadableType) {
                return new UnreadableType(type.typeId().name().toLowerCase(Locale.ROOT) + " of " + part);
            }
        }
        List<String> names = namesOf(fields);
        return switch (type.typeId()) {
            case LIST -> new ListType(parts.get(0));
            case MAP -> new MapType(parts.get(0), parts.get(1));
            default ->
                new StructType(IntStream.range(0, parts.size())
                        .mapToObj(index -> new StructType.Member(names.get(index), parts.get(index)))
                        .toList());
        };
    }

    /** A struct's members, a list's element, or a map's key and value. */
    static List<NestedField> partsOf(org.apache.iceberg.types.Type type) {
        return type.isNestedType() ? type.asNestedType().fields() : List.of();
    }

    /** Iceberg's may differ in case alone, and ours may not. */
    static List<String> namesOf(List<NestedField> fields) {
        return Identifiers.distinct(fields.stream().map(NestedField::name).toList());
    }

    private static Type scalar(org.apache.iceberg.types.Type type) {
        return switch (type.typeId()) {
            case BOOLEAN -> SimpleType.BOOLEAN;
            case INTEGER -> SimpleType.INTEGER;
            case LONG -> SimpleType.BIGINT;
            case FLOAT -> SimpleType.FLOAT;
            case DOUBLE -> SimpleType.DOUBLE;
            case DECIMAL -> new DecimalType(((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
            case DATE -> SimpleType.DATE;
            case TIME -> SimpleType.TIME;
            case TIMESTAMP ->
                ((Types.TimestampType) type).shouldAdjustToUTC() ? SimpleType.TIMESTAMPTZ : SimpleType.TIMESTAMP;
            case TIMESTAMP_NANO ->
                ((Types.TimestampNanoType) type).shouldAdjustToUTC()
                        ? new UnreadableType(type.toString())
                        : SimpleType.TIMESTAMP_NS;
            case STRING -> SimpleType.VARCHAR;
            case UUID -> SimpleType.UUID;
            case FIXED, BINARY -> SimpleType.BLOB;
            case UNKNOWN -> SimpleType.NULL;
            default -> new UnreadableType(type.toString());
        };
    }
}
