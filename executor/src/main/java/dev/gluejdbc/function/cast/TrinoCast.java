package dev.gluejdbc.function.cast;

import static dev.gluejdbc.type.SimpleType.BOOLEAN;
import static dev.gluejdbc.type.SimpleType.DATE;
import static dev.gluejdbc.type.SimpleType.FLOAT;
import static dev.gluejdbc.type.SimpleType.JSON;
import static dev.gluejdbc.type.SimpleType.TIME;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP_MS;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP_S;
import static dev.gluejdbc.type.SimpleType.VARCHAR;
import static java.util.stream.Collectors.joining;

import dev.gluejdbc.expression.Cast;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.trino.ScalarTranslation;
import dev.gluejdbc.trino.TrinoCall;
import dev.gluejdbc.trino.TrinoLiterals;
import dev.gluejdbc.trino.Untranslatable;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.MapType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.Zones;
import java.time.ZoneId;
import java.util.Map;
import java.util.stream.IntStream;

/** A CAST, or if lenient a TRY_CAST, in Trino's SQL. It chooses by the pair of types, as {@link Conversions} does. */
record TrinoCast(boolean lenient, ZoneId zone) implements ScalarTranslation {
    @Override
    public String template(TrinoCall call) {
        Type from = call.type(0) == TIMESTAMP_S || call.type(0) == TIMESTAMP_MS ? TIMESTAMP : call.type(0);
        Type to = call.result();
        if (call.type(0).equals(to) || from.equals(to) || (from == JSON && to == VARCHAR)) {
            return "{0}";
        }
        if (from == SimpleType.NULL) {
            // The operand may be a call of error().
            return "IF({0} IS NULL, " + call.asResult("NULL") + ")";
        }
        if (to == VARCHAR) {
            return new TrinoTextWriting(this, call).template(from);
        }
        if (from == VARCHAR) {
            return new TrinoTextReading(this, call).template();
        }
        if (from == JSON && to.isNumeric() && to != FLOAT) {
            return convert(call, TrinoJsonText.numberText(call), VARCHAR, to);
        }
        if ((from.isNumeric() || from == BOOLEAN) && (to.isNumeric() || to == BOOLEAN)) {
            return new TrinoNumberCast(this, call).template();
        }
        return from.isNested() ? nested(call, from, to) : temporal(call, from, to);
    }

    /** The same kind of cast of a part or a step. */
    String convert(TrinoCall call, String value, Type from, Type to) {
        Column input = new Column(0, "part", from);
        return call.write(
                new Cast(Conversions.between(from, to, zone).function(from, to, lenient, zone), input),
                Map.of(input, value));
    }

    /** Trino's own cast, where it fails for the same values as ours. */
    String keyword() {
        return lenient ? "TRY_CAST" : "CAST";
    }

    /** What a value gives that the target cannot hold. */
    String failure(TrinoCall call) {
        return lenient
                ? call.asResult("NULL")
                : call.fail(
                        "Cannot convert a %s to %s. Use TRY_CAST to get NULL.".formatted(call.type(0), call.result()));
    }

    String zoneName() {
        return TrinoLiterals.text(Zones.isUtc(zone) ? "UTC" : zone.normalized().getId());
    }

    static Untranslatable refusal(TrinoCall call) {
        return call.refuse("has no translation into Trino's SQL");
    }

    private String temporal(TrinoCall call, Type from, Type to) {
        if ((from == DATE && to == TIMESTAMP) || (from == TIMESTAMP && to == DATE)) {
            return call.asResult("{0}");
        }
        if (from == TIMESTAMP && (to == TIMESTAMP_S || to == TIMESTAMP_MS)) {
            return to == TIMESTAMP_S ? rounded("second", 0, "500000") : rounded("millisecond", 3, "500");
        }
        if (from == TIMESTAMP && to == TIME) {
            // Trino's own cast is a second short before 1970.
            return call.asResult("substr(CAST({0} AS varchar), -15)");
        }
        if (from == TIMESTAMPTZ && (to == TIMESTAMP || to == DATE)) {
            return call.asResult("at_timezone({0}, " + zoneName() + ")");
        }
        if (to == TIMESTAMPTZ && (from == TIMESTAMP || from == DATE)) {
            return instant(call, from == DATE ? call.let("CAST({0} AS timestamp(6))") : "{0}");
        }
        throw refusal(call);
    }

    /** Trino rounds a half up, and we away from 1970. The half is told by the last digits of the text. */
    private static String rounded(String unit, int places, String half) {
        return ("IF(year({0}) < 1970 AND CAST({0} AS varchar) LIKE '%%%s', date_trunc('%s', {0}),"
                        + " CAST(CAST({0} AS timestamp(%s)) AS timestamp(6)))")
                .formatted(half, unit, places);
    }

    /** Trino takes the earlier instant of an hour that clocks repeat. We take the later, which has the next day's offset. */
    private String instant(TrinoCall call, String local) {
        String direct = "with_timezone(" + local + ", " + zoneName() + ")";
        if (zone.getRules().isFixedOffset()) {
            return direct;
        }
        String later = call.let(
                "with_timezone(%s + INTERVAL '24' HOUR, %s) - INTERVAL '24' HOUR".formatted(local, zoneName()));
        return "IF(CAST(%1$s AS timestamp(6)) = %2$s, %1$s, %3$s)".formatted(later, local, direct);
    }

    private String nested(TrinoCall call, Type from, Type to) {
        if (from instanceof ListType source
                && to instanceof ListType target
                && (target.length() == 0 || target.length() == source.length())) {
            String element = call.variable();
            return "transform({0}, %s -> %s)"
                    .formatted(element, convert(call, element, source.element(), target.element()));
        }
        if (from instanceof MapType source
                && to instanceof MapType target
                && (source.key().equals(target.key()) || source.key() == SimpleType.NULL)) {
            String entry = call.variable();
            return "map_from_entries(transform(map_entries({0}), %s -> %s))"
                    .formatted(entry, convert(call, entry, source.entry(), target.entry()));
        }
        if (from instanceof StructType source && to instanceof StructType target) {
            int[] sources = NestedConversions.sources(source, target);
            String members = IntStream.range(0, sources.length)
                    .mapToObj(index -> sources[index] < 0
                            ? "NULL"
                            : convert(
                                    call,
                                    "{0}[" + (sources[index] + 1) + "]",
                                    source.types().get(sources[index]),
                                    target.types().get(index)))
                    .collect(joining(", ", "ROW(", ")"));
            return "IF({0} IS NOT NULL, " + call.asResult(members) + ")";
        }
        throw refusal(call);
    }
}
