package dev.gluejdbc.function.aggregate;

import static dev.gluejdbc.type.SimpleType.INTERVAL;
import static dev.gluejdbc.type.SimpleType.TIMESTAMP;
import static dev.gluejdbc.type.SimpleType.TIMESTAMPTZ;

import dev.gluejdbc.function.temporal.TimeTemplates;
import dev.gluejdbc.trino.TrinoAggregate;
import dev.gluejdbc.trino.TrinoIntervals;
import dev.gluejdbc.trino.TrinoNumbers;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Form;
import dev.gluejdbc.type.Type;
import java.math.BigDecimal;

/** {@link Interpolation#digits} and its inverse in Trino's SQL. Operands are repeated. */
final class TrinoDigits {
    private TrinoDigits() {}

    /** Of a value with the type of the first argument. It is a bigint, unless a long could not hold that type. */
    static String of(TrinoAggregate use, String value) {
        Type type = use.type(0);
        if (type instanceof DecimalType decimal) {
            return "CAST(replace(CAST(%s AS varchar), '.') AS %s)"
                    .formatted(value, decimal.form() == Form.WIDE ? "decimal(38,0)" : "bigint");
        }
        if (type == TIMESTAMP || type == TIMESTAMPTZ) {
            return TimeTemplates.microseconds(type == TIMESTAMP ? value : TimeTemplates.utc(value));
        }
        if (type == INTERVAL) {
            return TrinoIntervals.length(value);
        }
        throw use.refuse("has no translation for this type");
    }

    static String value(Type type, String digits) {
        if (type instanceof DecimalType decimal) {
            return digits + " * " + TrinoNumbers.of(BigDecimal.valueOf(1, decimal.scale()));
        }
        return type == INTERVAL ? TrinoIntervals.ofLength(digits) : TimeTemplates.after(digits, type);
    }
}
