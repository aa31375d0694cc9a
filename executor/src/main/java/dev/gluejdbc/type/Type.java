package dev.gluejdbc.type;

import java.util.List;

/** A SQL type. {@code toString} spells it as SQL does. */
public sealed interface Type permits SimpleType, DecimalType, ListType, MapType, StructType, UnreadableType {
    Form form();

    default boolean isInteger() {
        return false;
    }

    default boolean isUnsigned() {
        return false;
    }

    /** The types directly inside a nested one: the element, the key and the value, or the members. */
    default List<Type> parts() {
        return List.of();
    }

    default boolean isFloatingPoint() {
        return form() == Form.DOUBLE;
    }

    default boolean isNested() {
        return this instanceof ListType || this instanceof MapType || this instanceof StructType;
    }

    /** Whether it has values, and they have no parts. */
    default boolean isScalar() {
        return this instanceof DecimalType || (this instanceof SimpleType && this != SimpleType.NULL);
    }

    default boolean isNumeric() {
        return isInteger() || isFloatingPoint() || this instanceof DecimalType;
    }
}
