package dev.gluejdbc.function.cast;

import static dev.gluejdbc.function.loop.Kernels.boxed;
import static dev.gluejdbc.function.loop.Kernels.identity;
import static dev.gluejdbc.type.SimpleType.BIGINT;
import static dev.gluejdbc.type.SimpleType.BLOB;
import static dev.gluejdbc.type.SimpleType.BOOLEAN;
import static dev.gluejdbc.type.SimpleType.DATE;
import static dev.gluejdbc.type.SimpleType.DOUBLE;
import static dev.gluejdbc.type.SimpleType.FLOAT;
import static dev.gluejdbc.type.SimpleType.HUGEINT;
import static dev.gluejdbc.type.SimpleType.INTEGER;
import static dev.gluejdbc.type.SimpleType.INTERVAL;
import static dev.gluejdbc.type.SimpleType.JSON;
import static dev.gluejdbc.type.SimpleType.SMALLINT;
import static dev.gluejdbc.type.SimpleType.TIME;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP_MS;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP_NS;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP_S;
import static dev.gluejdbc.type.SimpleType.TIMETZ;
import static dev.gluejdbc.type.SimpleType.TIME_NS;
import static dev.gluejdbc.type.SimpleType.TINYINT;
import static dev.gluejdbc.type.SimpleType.UBIGINT;
import static dev.gluejdbc.type.SimpleType.UHUGEINT;
import static dev.gluejdbc.type.SimpleType.UINTEGER;
import static dev.gluejdbc.type.SimpleType.UUID;
import static dev.gluejdbc.type.SimpleType.VARCHAR;
import static dev.gluejdbc.type.SimpleType.VARIANT;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.function.loop.Row;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.type.Json;
import dev.gluejdbc.type.JsonText;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.Variant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chooses the conversion for a pair of types. */
public final class Conversions {
    private static final Conversion NONE = new Conversion.Partial(boxed(row -> null));

    private Conversions() {}

    /** Whether any value but NULL can be cast. */
    public static boolean exists(Type from, Type to) {
        return !between(from, to, ZoneOffset.UTC).equals(NONE);
    }

    public static Conversion between(Type from, Type to, ZoneId zone) {
        if (from.equals(to) || (from == JSON && to == VARCHAR)) {
            return new Conversion.Total(identity());
        }
        if (to == VARIANT) {
            return new Conversion.Total(
                    boxed(row -> Variant.of(from, row.getBoxed(0)).orNull()));
        }
        if (from == VARIANT && to != VARCHAR) {
            return VariantReader.conversion(to, zone);
        }
        if (to instanceof ListType array && array.length() > 0 && from != SimpleType.NULL) {
            return NestedConversions.toArray(from, array, zone);
        }
        if (from == SimpleType.NULL) {
            return new Conversion.Total(boxed(row -> null));
        }
        if (to == VARCHAR) {
            return new Conversion.Total(PlainText.writer(from, zone));
        }
        if (from == JSON) {
            return reading(
                    (text, row) -> new JsonReader(from, text).read(JsonText.read((Bytes) row.getBoxed(0)), to), zone);
        }
        if (from == VARCHAR && to.isNested()) {
            return reading((text, row) -> text.read(row.getString(0), to), zone);
        }
        if (from == VARCHAR) {
            return new Conversion.Partial(PlainText.reader(to, reader(to, zone)));
        }
        if (to == JSON) {
            return new Conversion.Total(boxed(row -> JsonText.write(Json.of(from, row.getBoxed(0), zone))));
        }
        if ((from.isNumeric() || from == BOOLEAN) && (to.isNumeric() || to == BOOLEAN)) {
            return NumericConversions.between(from, to);
        }
        if (to == UHUGEINT && (from.isNumeric() || from == BOOLEAN)) {
            return UnsignedHugeConversions.from(from);
        }
        if (from == UHUGEINT && (to.isNumeric() || to == BOOLEAN)) {
            return UnsignedHugeConversions.to(to);
        }
        if ((from == UUID && to == UHUGEINT) || (from == UHUGEINT && to == UUID)) {
            return new Conversion.Total(identity());
        }
        if (from == UUID && to == BLOB) {
            return new Conversion.Total(boxed(row -> BinaryText.uuidBytes((Int128) row.getBoxed(0))));
        }
        if (from == BLOB && to == UUID) {
            return partial(row -> BinaryText.uuid(row.getSlice(0).toArray()));
        }
        return (from.isNested()
                        ? NestedConversions.between(from, to, zone)
                        : TemporalConversions.between(from, to, zone))
                .orElse(NONE);
    }

    /** Gives the boxed value, or null if the text is not one. */
    static Function<String, @Nullable Object> reader(Type type, ZoneId zone) {
        return withinRange(rawReader(type, zone));
    }

    private static Function<String, @Nullable Object> rawReader(Type type, ZoneId zone) {
        if (type instanceof DecimalType decimal) {
            return text -> NumberText.decimal(text, decimal);
        }
        return switch ((SimpleType) type) {
            case NULL -> text -> null;
            case VARCHAR -> Bytes::of;
            case JSON -> text -> JsonText.tryRead(text) == null ? null : Bytes.of(text);
            case VARIANT -> text -> new Variant.Scalar(VARCHAR, Bytes.of(text));
            case BOOLEAN -> NumberText::truth;
            case TINYINT, SMALLINT, INTEGER, BIGINT, HUGEINT, UTINYINT, USMALLINT, UINTEGER, UBIGINT ->
                NumberText.integers(type);
            case UHUGEINT -> NumberText::unsignedHuge;
            case FLOAT, DOUBLE -> text -> NumberText.floatingPoint(text, type == FLOAT);
            case BLOB -> BinaryText::blob;
            case UUID -> BinaryText::uuid;
            case DATE -> TemporalText::date;
            case TIME -> TemporalText::time;
            case TIME_NS -> TemporalText::nanosecondTime;
            case TIMETZ -> text -> TemporalText.zonedTime(text, zone);
            case TIMESTAMP -> TemporalText::timestamp;
            case TIMESTAMP_S, TIMESTAMP_MS, TIMESTAMP_NS -> text -> TemporalText.timestampInUnit(text, type);
            case TIMESTAMPTZ -> text -> TemporalText.instant(text, zone);
            case INTERVAL -> IntervalText::interval;
        };
    }

    private static Conversion reading(BiFunction<TextReader, Row, @Nullable Object> read, ZoneId zone) {
        return Conversion.composite(true, lenient -> {
            TextReader text = new TextReader(lenient, zone);
            return boxed(row -> read.apply(text, row));
        });
    }

    /** The conversion fails by giving null, or by leaving the range of its type. */
    static Conversion partial(Function<Row, @Nullable Object> conversion) {
        return new Conversion.Partial(boxed(withinRange(conversion)));
    }

    private static <T> Function<T, @Nullable Object> withinRange(Function<T, @Nullable Object> conversion) {
        return value -> {
            try {
                return conversion.apply(value);
            } catch (QueryException | ArithmeticException failure) {
                if (failure instanceof QueryException refusal
                        && (refusal.isOutOfMemory() || refusal.state() == SqlState.LIMIT_EXCEEDED)) {
                    throw refusal;
                }
                return null;
            }
        };
    }
}
