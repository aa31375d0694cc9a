package dev.gluejdbc.jdbc.value;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.expression.ParameterValue;
import dev.gluejdbc.function.Coercions;
import dev.gluejdbc.function.nested.Structs;
import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.NestingLimit;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import java.sql.Array;
import java.sql.SQLException;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Converts Java's arrays, collections and maps to lists, structs and maps.
 *
 * @param depth how many of them hold the parts
 */
record NestedParameters(JavaParameters parts, int depth) {
    NestedParameters {
        // Also ends a collection that holds itself.
        NestingLimit.check(depth);
    }

    ParameterValue of(Object value) throws SQLException {
        if (value instanceof GlueArray array) {
            return ParameterValue.plain(array.list().literal());
        }
        if (value instanceof GlueStruct struct) {
            return ParameterValue.plain(struct.struct().literal());
        }
        if (value instanceof Array array) {
            return of(array.getArray());
        }
        if (value instanceof Struct struct) {
            return tuple(struct.getAttributes());
        }
        if (value instanceof Map<?, ?> map) {
            return map(map);
        }
        if (value instanceof Collection<?> elements) {
            return list(convert(elements));
        }
        if (value.getClass().isArray()) {
            return list(IntStream.range(0, java.lang.reflect.Array.getLength(value))
                    .mapToObj(index -> parts.of(java.lang.reflect.Array.get(value, index), depth))
                    .toList());
        }
        throw new QueryException(
                SqlState.INVALID_CAST,
                "A %s is no SQL value. Pass a number, string, date, byte array, collection or map."
                        .formatted(value.getClass().getName()));
    }

    /** A struct whose members have no names, and so fit those of another by position. */
    ParameterValue tuple(@Nullable Object[] attributes) {
        List<ParameterValue> members = convert(Arrays.asList(attributes));
        return ParameterValue.depending(wanted -> {
            List<Type> types = wanted.parts();
            List<Literal> values = IntStream.range(0, members.size())
                    .mapToObj(index -> members.get(index).as(index < types.size() ? types.get(index) : SimpleType.NULL))
                    .toList();
            return holding(StructType.unnamed(values.stream().map(Literal::type).toList()), values);
        });
    }

    private ParameterValue list(List<ParameterValue> elements) {
        return ParameterValue.depending(
                wanted -> listOf(elements, wanted instanceof ListType list ? list.element() : SimpleType.NULL));
    }

    /** A map by names is a struct where one is wanted, and where its values have no type in common. */
    private ParameterValue map(Map<?, ?> map) {
        List<ParameterValue> keys = convert(map.keySet());
        List<ParameterValue> values = convert(map.values());
        List<String> names = map.keySet().stream()
                .filter(String.class::isInstance)
                .map(String.class::cast)
                .toList();
        boolean isByNames = names.size() == map.size();
        return ParameterValue.depending(wanted ->
                isByNames && (wanted instanceof StructType || !(wanted instanceof MapType || haveCommonType(values)))
                        ? structOf(names, values, wanted)
                        : mapOf(keys, values, wanted));
    }

    private Literal mapOf(List<ParameterValue> keys, List<ParameterValue> values, Type wanted) {
        List<Type> types = wanted instanceof MapType ? wanted.parts() : List.of(SimpleType.NULL, SimpleType.NULL);
        Literal keyList = listOf(keys, types.get(0));
        Literal valueList = listOf(values, types.get(1));
        List<@Nullable Object> boxedKeys = itemsOf(keyList);
        List<@Nullable Object> boxedValues = itemsOf(valueList);
        if (boxedKeys.stream().filter(Objects::nonNull).distinct().count() < keys.size()) {
            throw new QueryException(SqlState.INVALID_ARGUMENT, "The keys of a map must differ, and cannot be NULL.");
        }
        return new Literal(
                new MapType(
                        keyList.type().parts().get(0), valueList.type().parts().get(0)),
                new Items(IntStream.range(0, keys.size())
                        .<@Nullable Object>mapToObj(
                                index -> new Items(Arrays.asList(boxedKeys.get(index), boxedValues.get(index))))
                        .toList()));
    }

    private static List<@Nullable Object> itemsOf(Literal list) {
        return ((Items) Objects.requireNonNull(list.value())).values();
    }

    private static Literal structOf(List<String> names, List<ParameterValue> values, Type wanted) {
        List<Literal> members = new ArrayList<>();
        List<StructType.Member> types = new ArrayList<>();
        for (String name : names) {
            int position =
                    wanted instanceof StructType struct ? struct.indexOf(name).orElse(-1) : -1;
            Literal member = values.get(members.size())
                    .as(position < 0 ? SimpleType.NULL : wanted.parts().get(position));
            members.add(member);
            types.add(new StructType.Member(name, member.type()));
        }
        return holding(Structs.typeOf(types), members);
    }

    private Literal listOf(List<ParameterValue> elements, Type wanted) {
        List<Literal> values =
                elements.stream().map(element -> element.as(wanted)).toList();
        Type type = values.isEmpty() ? SimpleType.NULL : Coercions.unionType(samples(values));
        return holding(
                new ListType(type),
                values.stream().map(value -> parts.cast(value, type)).toList());
    }

    private static boolean haveCommonType(List<ParameterValue> values) {
        List<Expression> samples =
                samples(values.stream().map(ParameterValue::literal).toList());
        return samples.isEmpty()
                || samples.stream()
                        .allMatch(sample -> Coercions.isImplicit(sample.type(), Coercions.unionType(samples)));
    }

    /** A column of each of their types: as literals, strings would adapt to their neighbours. */
    private static List<Expression> samples(List<Literal> values) {
        return values.stream()
                .map(Literal::type)
                .distinct()
                .<Expression>map(type -> new Column(0, "", type))
                .toList();
    }

    private List<ParameterValue> convert(Collection<?> values) {
        return values.stream().map(value -> parts.of(value, depth)).toList();
    }

    private static Literal holding(Type type, List<Literal> values) {
        return new Literal(
                type,
                new Items(values.stream().<@Nullable Object>map(Literal::value).toList()));
    }
}
