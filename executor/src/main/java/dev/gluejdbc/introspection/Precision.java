package dev.gluejdbc.introspection;

import dev.gluejdbc.catalog.Inventory;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.Map;
import java.util.Optional;

/** How many digits a numeric type has, and in which base. */
record Precision(long digits, long radix, long scale) {
    private static final Map<Type, Integer> BITS = Map.of(
            SimpleType.TINYINT,
            8,
            SimpleType.SMALLINT,
            16,
            SimpleType.INTEGER,
            32,
            SimpleType.BIGINT,
            64,
            SimpleType.HUGEINT,
            128,
            SimpleType.FLOAT,
            24,
            SimpleType.DOUBLE,
            53);

    /** Adds the three columns that describe it. */
    static Listing<Inventory.ColumnEntry> describe(Listing<Inventory.ColumnEntry> listing) {
        return listing.column(
                        "numeric_precision",
                        SimpleType.INTEGER,
                        column -> of(column).map(Precision::digits).orElse(null))
                .column(
                        "numeric_precision_radix",
                        SimpleType.INTEGER,
                        column -> of(column).map(Precision::radix).orElse(null))
                .column(
                        "numeric_scale",
                        SimpleType.INTEGER,
                        column -> of(column).map(Precision::scale).orElse(null));
    }

    private static Optional<Precision> of(Inventory.ColumnEntry column) {
        Type type = column.field().type();
        return type instanceof DecimalType decimal
                ? Optional.of(new Precision(decimal.precision(), 10, decimal.scale()))
                : Optional.ofNullable(BITS.get(type)).map(bits -> new Precision(bits, 2, 0));
    }
}
