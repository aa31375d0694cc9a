package dev.gluejdbc.jdbc.metadata;

import dev.gluejdbc.function.cast.Conversions;
import dev.gluejdbc.jdbc.value.JdbcType;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.sql.DatabaseMetaData;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@link DatabaseMetaData#getTypeInfo}: the types that a table can be created with. Lists, structs and maps
 * are left out: they have no name without their parts, and DBeaver shows no values of a struct type that is listed. */
final class TypeListing {
    /** Tools take the first type of each code, so DECIMAL precedes HUGEINT, and VARCHAR precedes UUID. */
    private static final List<Type> TYPES = Stream.<Type>concat(
                    Stream.of(new DecimalType(DecimalType.MAX_PRECISION, DecimalType.MAX_PRECISION)),
                    Arrays.stream(SimpleType.values()).filter(type -> type != SimpleType.NULL))
            .sorted(Comparator.comparingInt(type -> JdbcType.of(type).code()))
            .toList();

    private TypeListing() {}

    /** Whether there is a cast between the first types of two codes. */
    static boolean converts(int from, int to) {
        return first(from)
                .flatMap(source -> first(to).filter(target -> Conversions.exists(source, target)))
                .isPresent();
    }

    private static Optional<Type> first(int code) {
        return TYPES.stream().filter(type -> JdbcType.of(type).code() == code).findFirst();
    }

    static Listing list() {
        Listing listing = new Listing("""
            TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS NULLABLE:short
            CASE_SENSITIVE:boolean SEARCHABLE:short UNSIGNED_ATTRIBUTE:boolean FIXED_PREC_SCALE:boolean
            AUTO_INCREMENT:boolean LOCAL_TYPE_NAME MINIMUM_SCALE:short MAXIMUM_SCALE:short SQL_DATA_TYPE:int
            SQL_DATETIME_SUB:int NUM_PREC_RADIX:int
            """);
        TYPES.forEach(type -> describe(type, listing.addRow()));
        return listing;
    }

    private static void describe(Type type, Listing.Row row) {
        JdbcType jdbc = JdbcType.of(type);
        boolean decimal = type instanceof DecimalType;
        boolean text = type == SimpleType.VARCHAR;
        row.set("TYPE_NAME", decimal ? "DECIMAL" : type.toString())
                .set("DATA_TYPE", jdbc.code())
                .set("PRECISION", jdbc.precision())
                .set("CREATE_PARAMS", decimal ? "precision,scale" : null)
                .set("NULLABLE", DatabaseMetaData.typeNullable)
                .set("CASE_SENSITIVE", JdbcType.isCaseSensitive(type))
                .set("SEARCHABLE", text ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic)
                .set("UNSIGNED_ATTRIBUTE", jdbc.isNumeric() && !JdbcType.isSigned(type))
                .set("FIXED_PREC_SCALE", false)
                .set("AUTO_INCREMENT", false)
                .set("MINIMUM_SCALE", decimal ? 0 : jdbc.scale())
                .set("MAXIMUM_SCALE", jdbc.scale())
                .set("NUM_PREC_RADIX", jdbc.radix());
        if (!jdbc.isNumeric() && type != SimpleType.BOOLEAN) {
            row.set("LITERAL_PREFIX", text || type == SimpleType.VARIANT ? "'" : type + " '")
                    .set("LITERAL_SUFFIX", "'");
        }
    }
}
