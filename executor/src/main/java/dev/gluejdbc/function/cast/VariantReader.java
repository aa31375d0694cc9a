package dev.gluejdbc.function.cast;

import static dev.gluejdbc.type.SimpleType.JSON;
import static dev.gluejdbc.type.SimpleType.VARCHAR;
import static dev.gluejdbc.type.SimpleType.VARIANT;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.function.loop.Kernels;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.JsonText;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.ValueText;
import dev.gluejdbc.type.Variant;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Casts a VARIANT to any type, for one thread. A leaf is cast as a value of its own type would be. */
final class VariantReader {
    private final ZoneId zone;
    private final Map<List<Type>, Evaluator> casts = new HashMap<>();

    private VariantReader(ZoneId zone) {
        this.zone = zone;
    }

    /** As in DuckDB, TRY_CAST gives NULL for the whole value if any part fails. */
    static Conversion conversion(Type to, ZoneId zone) {
        return Conversion.composite(
                to != JSON,
                lenient -> Kernels.perThread(() -> {
                    VariantReader reader = new VariantReader(zone);
                    return Kernels.boxed(row -> {
                        try {
                            return reader.read((Variant) row.getBoxed(0), to);
                        } catch (QueryException failure) {
                            if (lenient && !failure.isOutOfMemory()) {
                                return null;
                            }
                            throw failure;
                        }
                    });
                }));
    }

    private @Nullable Object read(Variant value, Type type) {
        if (value == Variant.Absent.NULL || type == VARIANT) {
            return value.orNull();
        }
        if (type == JSON || type == VARCHAR) {
            return Bytes.of(type == JSON ? JsonText.write(value.toJson(zone)) : ValueText.format(VARIANT, value, zone));
        }
        if (value instanceof Variant.Scalar scalar) {
            Evaluator cast = casts.computeIfAbsent(
                    List.of(scalar.type(), type),
                    key -> Part.of(scalar.type(), type, zone).evaluator(false));
            return cast.evaluate(new Batch(1, FlatVector.of(scalar.type(), List.of(scalar.value()))))
                    .get(0);
        }
        List<Variant> children = value.children();
        List<@Nullable Object> parts = new ArrayList<>();
        if (type instanceof StructType tuple
                && tuple.isUnnamed()
                && tuple.members().size() == children.size()) {
            children.forEach(child ->
                    parts.add(read(child, tuple.members().get(parts.size()).type())));
        } else if (type instanceof StructType struct
                && !struct.isUnnamed()
                && value instanceof Variant.Members object) {
            Map<String, Variant> inAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            inAnyCase.putAll(object.byName());
            if (!struct.members().isEmpty()
                    && struct.members().stream().noneMatch(member -> inAnyCase.containsKey(member.name()))) {
                throw failure(value, type);
            }
            struct.members()
                    .forEach(member -> parts.add(read(
                            object.byName()
                                    .getOrDefault(
                                            member.name(), inAnyCase.getOrDefault(member.name(), Variant.Absent.NULL)),
                            member.type())));
        } else if (type instanceof ListType list
                && value instanceof Variant.Array
                && (list.length() == 0 || list.length() == children.size())) {
            children.forEach(child -> parts.add(read(child, list.element())));
        } else if (type instanceof MapType map
                && value instanceof Variant.Array
                && !children.contains(Variant.Absent.NULL)) {
            children.forEach(child -> parts.add(read(child, map.entry())));
            return new TextReader(false, zone).mapOf(parts, map);
        } else {
            throw failure(value, type);
        }
        return new Items(parts);
    }

    private QueryException failure(Variant value, Type type) {
        return Conversion.failure(VARIANT, ValueText.format(VARIANT, value, zone), type);
    }
}
