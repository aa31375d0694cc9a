package dev.gluejdbc.type;

import dev.gluejdbc.memory.WorkingMemory;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JSON value as a tree. {@link JsonText} reads and writes it. */
public sealed interface Json {
    /** The values that are spelled as words. */
    enum Word implements Json {
        NULL,
        FALSE,
        TRUE
    }

    /**
     * A number, as text so that no digit is lost.
     *
     * @param isRespelt whether it is to be written as the nearest double, as a fraction that has been read is
     */
    record Numeral(String digits, boolean isRespelt) implements Json {
        private static final Pattern WHOLE = Pattern.compile("-?[0-9]{1,20}");

        public Numeral(String digits) {
            this(digits, false);
        }

        /** UBIGINT, or BIGINT if it is negative, for a whole number that fits; otherwise DOUBLE. */
        public Type type() {
            BigInteger whole = WHOLE.matcher(digits).matches() ? new BigInteger(digits) : null;
            if (whole == null || whole.bitLength() > (whole.signum() < 0 ? Long.SIZE - 1 : Long.SIZE)) {
                return SimpleType.DOUBLE;
            }
            return whole.signum() < 0 ? SimpleType.BIGINT : SimpleType.UBIGINT;
        }
    }

    /** A string. */
    record Text(String value) implements Json {}

    /** An array. */
    record Array(List<Json> elements) implements Json {}

    /** One name of an object, and its value. */
    record Member(String name, Json value) {}

    /** An object, in the order written. A name may repeat; a lookup then finds the first. */
    record Members(List<Member> members) implements Json {
        public static Members of(Map<String, Json> byName) {
            return new Members(byName.entrySet().stream()
                    .map(entry -> new Member(entry.getKey(), entry.getValue()))
                    .toList());
        }

        /** A new map, in the order written. */
        public Map<String, Json> byName() {
            Map<String, Json> byName = new LinkedHashMap<>();
            members.forEach(member -> byName.putIfAbsent(member.name(), member.value()));
            return byName;
        }
    }

    /** An array's elements, or the values of an object. */
    default List<Json> children() {
        if (this instanceof Members object) {
            return object.members().stream().map(Member::value).toList();
        }
        return this instanceof Array array ? array.elements() : List.of();
    }

    /** A string's own characters, and the JSON text of anything else. */
    default String unquoted() {
        return this instanceof Text text ? text.value() : JsonText.write(this);
    }

    /** What {@code to_json} makes of a boxed value. */
    static Json of(Type type, @Nullable Object value, ZoneId zone) {
        if (value == null) {
            return Word.NULL;
        }
        if (value instanceof Items items) {
            return nested(type, items.values(), zone);
        }
        if (value instanceof Double number) {
            return JsonText.numeral(number);
        }
        if (value instanceof Variant variant) {
            return JsonText.read(JsonText.write(variant.toJson(zone)), List.of());
        }
        if (type == SimpleType.JSON) {
            return JsonText.read((Bytes) value);
        }
        if (type == SimpleType.BOOLEAN) {
            return (Long) value == 0 ? Word.FALSE : Word.TRUE;
        }
        if (type instanceof DecimalType decimal) {
            BigDecimal exact = JavaValues.toBigDecimal(decimal, value);
            // A double holds 15 digits exactly.
            return decimal.precision() <= 15
                    ? JsonText.numeral(exact.doubleValue())
                    : new Numeral(exact.toPlainString());
        }
        String text = ValueText.format(type, value, zone);
        return type.isInteger() || type == SimpleType.UHUGEINT ? new Numeral(text) : new Text(text);
    }

    private static Json nested(Type type, List<@Nullable Object> values, ZoneId zone) {
        WorkingMemory.requireRoomForObjects(values.size());
        Map<String, Json> members = new LinkedHashMap<>();
        if (type instanceof MapType map) {
            for (Object entry : values) {
                List<@Nullable Object> pair = ((Items) Objects.requireNonNull(entry)).values();
                members.put(
                        ValueText.format(map.key(), Objects.requireNonNull(pair.get(0)), zone),
                        of(map.value(), pair.get(1), zone));
            }
            return Members.of(members);
        }
        if (type instanceof ListType list) {
            return new Array(values.stream()
                    .map(value -> of(list.element(), value, zone))
                    .toList());
        }
        StructType struct = (StructType) type;
        List<Json> elements = new ArrayList<>();
        for (int index = 0; index < values.size(); index++) {
            StructType.Member member = struct.members().get(index);
            elements.add(of(member.type(), values.get(index), zone));
            members.put(member.name(), elements.get(index));
        }
        return struct.isUnnamed() ? new Array(elements) : Members.of(members);
    }
}
