package dev.gluejdbc.type;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;

/** An exact number, held as its digits without the point. */
public record DecimalType(int precision, int scale) implements Type {
    public static final int MAX_PRECISION = 38;

    /** The most digits that always fit a long. */
    public static final int MAX_LONG_PRECISION = 18;

    public DecimalType {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT,
                    "DECIMAL(%d,%d) is not a type: the precision must be 1 to 38, and the scale 0 to the precision."
                            .formatted(precision, scale));
        }
    }

    @Override
    public Form form() {
        return precision <= MAX_LONG_PRECISION ? Form.LONG : Form.WIDE;
    }

    @Override
    public String toString() {
        return "DECIMAL(" + precision + "," + scale + ")";
    }
}
