package dev.gluejdbc.formats;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.expression.Cast;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.function.Casts;
import dev.gluejdbc.spi.ValueRange;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.UnreadableType;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.Vector;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes values from the type that a file has to the type that the table declares. */
public final class Conversion {
    private static final List<Type> INTEGERS =
            List.of(SimpleType.TINYINT, SimpleType.SMALLINT, SimpleType.INTEGER, SimpleType.BIGINT);

    private static final List<Type> UNSIGNED = List.of(SimpleType.UTINYINT, SimpleType.USMALLINT, SimpleType.UINTEGER);
    private static final List<Type> BYTE_STRINGS = List.of(SimpleType.VARCHAR, SimpleType.BLOB, SimpleType.JSON);

    private final Column input;
    private final Type target;

    /** Null when the values are right as they are. */
    private final @Nullable Cast cast;

    /** Fails if there is no such cast. */
    public Conversion(Type from, Type to) {
        if (from instanceof UnreadableType) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED, "Type " + from + " is not supported. Select the other columns by name.");
        }
        input = new Column(0, "stored", from);
        target = to;
        try {
            cast = keepsValues(from, to) ? null : cast(false);
        } catch (QueryException noCast) {
            throw withRemedy(noCast);
        }
    }

    boolean keepsValues() {
        return cast == null;
    }

    public boolean canFail() {
        return cast != null && cast.canFail();
    }

    /** What is certain about the converted values. */
    public ValueRange apply(ValueRange stored) {
        if (cast == null) {
            return stored;
        }
        boolean ordered = keepsOrder(input.type(), target);
        return new ValueRange(
                ordered ? convertBound(stored.min()) : null,
                ordered ? convertBound(stored.max()) : null,
                stored.mayHaveNulls(),
                stored.mayHaveValues());
    }

    ColumnReader apply(ColumnReader stored) {
        if (cast == null) {
            return stored;
        }
        Evaluator evaluator = Evaluator.of(cast, List.of(input));
        return new ColumnReader() {
            @Override
            public int seek(int row) {
                return stored.seek(row);
            }

            @Override
            public void load() {
                stored.load();
            }

            @Override
            public Vector read(Selection rows) {
                Batch values = new Batch(rows.count(), stored.read(rows));
                try {
                    return evaluator.evaluate(values);
                } catch (QueryException unfit) {
                    throw withRemedy(unfit);
                }
            }
        };
    }

    private QueryException withRemedy(QueryException failure) {
        return failure.state() == SqlState.OUT_OF_MEMORY
                ? failure
                : new QueryException(
                        failure.state(),
                        "%s The file has the type %s: give the table's column that type, or a file function union_by_name = true."
                                .formatted(failure.fault(), input.type()),
                        failure);
    }

    /** A bound that does not fit the target is unknown. */
    private @Nullable Object convertBound(@Nullable Object bound) {
        return Evaluator.constant(cast(true).withChildren(List.of(new Literal(input.type(), bound))))
                .value();
    }

    /** A file's instants read as their time in UTC, whatever the session's zone, as they do in Athena. */
    private Cast cast(boolean lenient) {
        return new Cast(Casts.function(input.type(), target, lenient, ZoneOffset.UTC), input);
    }

    /** Whether a vector of one type is, as it stands, the same values in the other. */
    public static boolean keepsValues(Type from, Type to) {
        if (from instanceof DecimalType narrow && to instanceof DecimalType wide) {
            return narrow.scale() == wide.scale()
                    && narrow.precision() <= wide.precision()
                    && narrow.form() == wide.form();
        }
        return from.equals(to)
                || (INTEGERS.contains(from) && INTEGERS.indexOf(from) < INTEGERS.indexOf(to))
                || (UNSIGNED.contains(from)
                        && UNSIGNED.indexOf(from) < Math.max(UNSIGNED.indexOf(to), INTEGERS.indexOf(to)))
                || (from == SimpleType.FLOAT && to == SimpleType.DOUBLE)
                // Hive and Impala write text without saying that it is text.
                || (BYTE_STRINGS.contains(from) && (to == SimpleType.VARCHAR || to == SimpleType.BLOB))
                || (isTimestamp(from) && isTimestamp(to));
    }

    private static boolean keepsOrder(Type from, Type to) {
        return (from.isInteger() && to.isNumeric())
                || (from instanceof DecimalType && to.isNumeric() && !to.isFloatingPoint())
                || (from == SimpleType.DATE && isTimestamp(to))
                || (isTimestamp(from) && to == SimpleType.DATE);
    }

    private static boolean isTimestamp(Type type) {
        return type == SimpleType.TIMESTAMP || type == SimpleType.TIMESTAMPTZ;
    }
}
