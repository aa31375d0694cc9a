package dev.gluejdbc.function.cast;

import static dev.gluejdbc.type.SimpleType.VARCHAR;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.function.loop.Body;
import dev.gluejdbc.kernel.Kernel;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.ValueText;
import java.time.ZoneId;
import java.util.Objects;

/** How values of one type become values of another. */
public sealed interface Conversion {
    /** The body of CAST. The types and the zone are for its message. */
    Body strict(Type from, Type to, ZoneId zone);

    /** Succeeds for every value. */
    record Total(Body body) implements Conversion {
        @Override
        public Body strict(Type from, Type to, ZoneId zone) {
            return body;
        }
    }

    /** Fails for some values. Its body gives NULL for those, which is TRY_CAST; CAST then looks for such NULLs. */
    record Partial(Body lenient) implements Conversion {
        private static final int MAX_SHOWN_LENGTH = 100;

        @Override
        public Body strict(Type from, Type to, ZoneId zone) {
            return new Body(constants -> {
                        Kernel kernel = lenient.kernels().create(constants);
                        return (arguments, result, count) -> {
                            kernel.apply(arguments, result, count);
                            for (int row = 0; result.nulls() != null && row < count; row++) {
                                if (result.isNull(row)) {
                                    throw failure(from, to, Objects.requireNonNull(arguments[0].get(row)), zone);
                                }
                            }
                        };
                    })
                    .canFail();
        }

        private static QueryException failure(Type from, Type to, Object value, ZoneId zone) {
            String text = ValueText.format(from, value, zone);
            String shown = text.length() > MAX_SHOWN_LENGTH ? text.substring(0, MAX_SHOWN_LENGTH) + "..." : text;
            if (from.isNumeric() && to.isNumeric()) {
                return QueryException.advising(
                        SqlState.OUT_OF_RANGE,
                        "%s is out of range for %s.".formatted(shown, to),
                        "Use a wider type, or TRY_CAST to get NULL.");
            }
            boolean readsTime = from == VARCHAR && TemporalText.LAYOUTS.containsKey(to);
            String hint = readsTime ? "Write it like '" + TemporalText.LAYOUTS.get(to) + "', or use" : "Use";
            return QueryException.advising(
                    readsTime ? SqlState.INVALID_DATETIME : SqlState.INVALID_CAST,
                    "Cannot convert the %s '%s' to %s.".formatted(from, shown, to),
                    hint + " TRY_CAST to get NULL.");
        }
    }
}
