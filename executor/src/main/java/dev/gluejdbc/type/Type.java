package dev.gluejdbc.type;

/** A SQL type. {@code toString} spells it as SQL does. */
public sealed interface Type permits SimpleType, DecimalType, UnreadableType {
    Form form();

    default boolean isInteger() {
        return false;
    }

    default boolean isFloatingPoint() {
        return form() == Form.DOUBLE;
    }

    default boolean isNumeric() {
        return isInteger() || isFloatingPoint() || this instanceof DecimalType;
    }
}
