package dev.gluejdbc.function.cast;

import dev.gluejdbc.memory.WorkingMemory;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.Json;
import dev.gluejdbc.type.JsonText;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.Variant;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads a boxed value of any type from JSON.
 *
 * @param source what messages call the input
 * @param text reads the strings and numbers, and says whether a part that cannot be read fails
 * @param exact whether an object may have no members but a struct's, unless the reading is lenient
 */
public record JsonReader(Type source, TextReader text, boolean exact) {
    JsonReader(Type source, TextReader text) {
        this(source, text, true);
    }

    /** As {@code from_json} reads: members that the type lacks are ignored. */
    public static @Nullable Object transform(Json value, Type type, boolean lenient, ZoneId zone) {
        return new JsonReader(SimpleType.JSON, new TextReader(lenient, zone), false).read(value, type);
    }

    @Nullable
    Object read(Json value, Type type) {
        if (value == Json.Word.NULL) {
            return null;
        }
        if (type == SimpleType.VARIANT) {
            return Variant.of(value);
        }
        if (type == SimpleType.JSON || type == SimpleType.VARCHAR) {
            return Bytes.of(type == SimpleType.JSON ? JsonText.write(value) : value.unquoted());
        }
        if (type == SimpleType.BLOB) {
            return text.read(value.unquoted(), type);
        }
        if (value instanceof Json.Array array) {
            return (type instanceof ListType list
                                    && (list.length() == 0
                                            || list.length() == array.elements().size()))
                            || (type instanceof StructType tuple
                                    && tuple.isUnnamed()
                                    && tuple.members().size()
                                            == array.elements().size())
                    ? elements(array, type)
                    : reject(value, type);
        }
        if (value instanceof Json.Members object) {
            if (type instanceof MapType map) {
                return map(object, map);
            }
            return type instanceof StructType struct && !struct.isUnnamed()
                    ? struct(object, struct)
                    : reject(value, type);
        }
        return type.isNested() || (type == SimpleType.INTERVAL && value instanceof Json.Numeral)
                ? reject(value, type)
                : text.read(plain(value, type), type);
    }

    /** Numbers and truth values convert as DOUBLE and BOOLEAN do, not as their text would. */
    private static String plain(Json value, Type type) {
        if (value instanceof Json.Numeral number && type instanceof DecimalType) {
            return number.digits();
        }
        String plain = value.unquoted();
        if (value instanceof Json.Word && (type.isNumeric() || type == SimpleType.UHUGEINT)) {
            return value == Json.Word.TRUE ? "1" : "0";
        }
        if (value instanceof Json.Numeral && type == SimpleType.BOOLEAN) {
            return Double.parseDouble(plain) == 0 ? "0" : "1";
        }
        return value instanceof Json.Numeral
                        && (type.isInteger() || type == SimpleType.UHUGEINT)
                        && plain.endsWith(".5")
                ? new BigDecimal(plain).setScale(0, RoundingMode.HALF_EVEN).toString()
                : plain;
    }

    private Items elements(Json.Array array, Type type) {
        List<Type> parts = type.parts();
        // An empty object becomes a struct with all its members.
        if (type instanceof ListType list && list.element() instanceof StructType struct) {
            WorkingMemory.requireRoom(
                    (long) array.elements().size() * struct.members().size() * Long.BYTES);
        }
        List<@Nullable Object> values = new ArrayList<>();
        array.elements()
                .forEach(element -> values.add(read(element, parts.get(type instanceof ListType ? 0 : values.size()))));
        return new Items(values);
    }

    private @Nullable Items map(Json.Members object, MapType type) {
        List<@Nullable Object> entries = new ArrayList<>();
        for (Json.Member member : object.members()) {
            entries.add(
                    new Items(Arrays.asList(text.read(member.name(), type.key()), read(member.value(), type.value()))));
        }
        return text.mapOf(entries, type);
    }

    private @Nullable Object struct(Json.Members object, StructType type) {
        Map<String, Json> byName = object.byName();
        if (!text.lenient()) {
            Set<String> names =
                    type.members().stream().map(StructType.Member::name).collect(Collectors.toSet());
            long matches = object.members().stream()
                    .filter(member -> names.contains(member.name()))
                    .count();
            if (!byName.keySet().containsAll(names) || (exact ? object.members().size() : matches) != names.size()) {
                return reject(object, type);
            }
        }
        List<@Nullable Object> values = new ArrayList<>();
        type.members()
                .forEach(member -> values.add(read(byName.getOrDefault(member.name(), Json.Word.NULL), member.type())));
        return new Items(values);
    }

    /** As in DuckDB, what is not an object leniently becomes a struct of NULLs. */
    private @Nullable Object reject(Json value, Type type) {
        if (text.lenient() && type instanceof StructType struct && !struct.isUnnamed()) {
            return new Items(Collections.nCopies(struct.members().size(), null));
        }
        return text.reject(source, JsonText.write(value), type);
    }
}
