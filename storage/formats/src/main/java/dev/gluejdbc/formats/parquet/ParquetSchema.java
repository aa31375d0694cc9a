package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.formats.FileErrors;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Form;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.UnreadableType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A file's top-level columns and their SQL types. */
final class ParquetSchema {
    private static final int UUID_BYTES = 16;
    private static final int INTERVAL_BYTES = 12;

    private final List<Field> fields = new ArrayList<>();
    private final Map<Integer, LeafColumn> readable = new HashMap<>();
    private int leaves;

    private record Reading(Type type, ValueDecoder decoder) {}

    ParquetSchema(List<SchemaNode> elements) {
        int next = 1;
        for (int left = element(elements, 0).children(); left > 0; left--) {
            add(element(elements, next));
            for (long unvisited = 1; unvisited > 0; unvisited--) {
                SchemaNode element = element(elements, next++);
                unvisited += element.children();
                leaves += element.physical() == null ? 0 : 1;
            }
        }
        if (next != elements.size()) {
            throw FileErrors.corrupt("its schema has nodes that belong to no column");
        }
    }

    List<Field> fields() {
        return Collections.unmodifiableList(fields);
    }

    /** The column of a field whose type is not an {@link UnreadableType}. */
    LeafColumn column(int field) {
        return Objects.requireNonNull(readable.get(field));
    }

    int leaves() {
        return leaves;
    }

    private static SchemaNode element(List<SchemaNode> elements, int index) {
        if (index >= elements.size()) {
            throw FileErrors.corrupt("its schema is incomplete");
        }
        return elements.get(index);
    }

    private void add(SchemaNode element) {
        PhysicalType physical = element.physical();
        Reading reading = physical == null || element.isRepeated() ? null : reading(physical, element);
        if (physical != null && reading != null) {
            readable.put(
                    fields.size(),
                    new LeafColumn(
                            leaves,
                            physical,
                            physical.width(element.length()),
                            element.isOptional(),
                            element.annotation(),
                            reading.type(),
                            reading.decoder()));
        }
        fields.add(new Field(element.name(), reading == null ? new UnreadableType(spell(element)) : reading.type()));
    }

    private static String spell(SchemaNode element) {
        Annotation annotation = element.annotation();
        if (element.isRepeated() || annotation == Annotation.LIST) {
            return "LIST";
        }
        if (element.physical() == null) {
            return annotation == Annotation.MAP ? "MAP" : "STRUCT";
        }
        return annotation == Annotation.DECIMAL
                ? "DECIMAL(%d,%d)".formatted(element.precision(), element.scale())
                : annotation + " stored as " + element.physical();
    }

    /** Null if the annotation makes no sense for the physical type, or no type of ours holds the values. */
    private static @Nullable Reading reading(PhysicalType physical, SchemaNode element) {
        return switch (element.annotation()) {
            case NONE, OTHER -> unannotated(physical);
            case ALWAYS_NULL -> new Reading(SimpleType.NULL, ValueDecoder.INT32);
            case DECIMAL -> decimal(physical, element.precision(), element.scale());
            default ->
                switch (physical) {
                    case INT32 -> int32(element.annotation());
                    case INT64 -> int64(element.annotation(), element.isInstant());
                    case BYTE_ARRAY -> binary(element.annotation(), 0);
                    case FIXED_LEN_BYTE_ARRAY -> binary(element.annotation(), element.length());
                    case INT96 -> unannotated(physical);
                    case BOOLEAN, FLOAT, DOUBLE -> null;
                };
        };
    }

    private static Reading unannotated(PhysicalType physical) {
        return switch (physical) {
            case BOOLEAN -> new Reading(SimpleType.BOOLEAN, ValueDecoder.BOOLEAN);
            case INT32 -> new Reading(SimpleType.INTEGER, ValueDecoder.INT32);
            case INT64 -> new Reading(SimpleType.BIGINT, ValueDecoder.INT64);
            case INT96 -> new Reading(SimpleType.TIMESTAMP, ValueDecoder.INT96);
            case FLOAT -> new Reading(SimpleType.FLOAT, ValueDecoder.FLOAT);
            case DOUBLE -> new Reading(SimpleType.DOUBLE, ValueDecoder.DOUBLE);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> new Reading(SimpleType.BLOB, ValueDecoder.BYTES);
        };
    }

    private static @Nullable Reading int32(Annotation annotation) {
        return switch (annotation) {
            case INT_8 -> new Reading(SimpleType.TINYINT, ValueDecoder.INT8);
            case INT_16 -> new Reading(SimpleType.SMALLINT, ValueDecoder.INT16);
            case UINT_8 -> new Reading(SimpleType.SMALLINT, ValueDecoder.UINT8);
            case UINT_16 -> new Reading(SimpleType.INTEGER, ValueDecoder.UINT16);
            case UINT_32 -> new Reading(SimpleType.BIGINT, ValueDecoder.UINT32);
            case DATE -> new Reading(SimpleType.DATE, ValueDecoder.INT32);
            case TIME_MILLIS -> new Reading(SimpleType.TIME, ValueDecoder.INT32_MILLIS);
            default -> null;
        };
    }

    private static @Nullable Reading int64(Annotation annotation, boolean isInstant) {
        Type timestamp = isInstant ? SimpleType.TIMESTAMPTZ : SimpleType.TIMESTAMP;
        return switch (annotation) {
            case UINT_64 -> new Reading(SimpleType.HUGEINT, ValueDecoder.UINT64);
            case TIME_MICROS -> new Reading(SimpleType.TIME, ValueDecoder.INT64);
            case TIME_NANOS -> new Reading(SimpleType.TIME, ValueDecoder.INT64_NANOS);
            case TIMESTAMP_MILLIS -> new Reading(timestamp, ValueDecoder.INT64_MILLIS);
            case TIMESTAMP_MICROS -> new Reading(timestamp, ValueDecoder.INT64);
            case TIMESTAMP_NANOS -> new Reading(timestamp, ValueDecoder.INT64_NANOS);
            default -> null;
        };
    }

    private static @Nullable Reading binary(Annotation annotation, int length) {
        return switch (annotation) {
            case TEXT -> new Reading(SimpleType.VARCHAR, ValueDecoder.BYTES);
            case UUID -> length == UUID_BYTES ? new Reading(SimpleType.UUID, ValueDecoder.UUID) : null;
            case FLOAT16 -> length == Short.BYTES ? new Reading(SimpleType.FLOAT, ValueDecoder.FLOAT16) : null;
            case INTERVAL -> length == INTERVAL_BYTES ? new Reading(SimpleType.INTERVAL, ValueDecoder.INTERVAL) : null;
            default -> null;
        };
    }

    private static @Nullable Reading decimal(PhysicalType physical, int precision, int scale) {
        if (precision < 1 || precision > DecimalType.MAX_PRECISION || scale < 0 || scale > precision) {
            return null;
        }
        DecimalType type = new DecimalType(precision, scale);
        boolean isLong = type.form() == Form.LONG;
        return switch (physical) {
            case INT32 -> isLong ? new Reading(type, ValueDecoder.INT32) : null;
            case INT64 -> isLong ? new Reading(type, ValueDecoder.INT64) : null;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
                new Reading(type, isLong ? ValueDecoder.BIG_ENDIAN_LONG : ValueDecoder.BIG_ENDIAN_WIDE);
            default -> null;
        };
    }
}
