package dev.gluejdbc.jdbc.value;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.evaluation.Evaluator;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.function.Casts;
import dev.gluejdbc.session.Heading;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;

/** How a connection shows lists, structs and maps. */
public enum NestedTypes {
    /** As {@link java.sql.Array}, {@link java.sql.Struct} and {@link java.util.Map}. */
    OBJECTS,
    /** As VARCHAR that holds JSON, for tools that need flat columns. */
    JSON;

    public static NestedTypes parse(String text) {
        return Stream.of(values())
                .filter(choice -> choice.name().equalsIgnoreCase(text))
                .findAny()
                .orElseThrow(() -> new QueryException(
                        SqlState.INVALID_ARGUMENT, "Property nested_types is objects or json, not '" + text + "'."));
    }

    public boolean flattens(Type type) {
        return this == JSON && type.isNested();
    }

    public Heading shown(Heading heading) {
        return new Heading(shown(heading.fields()), heading.tables());
    }

    public List<Field> shown(List<Field> fields) {
        return fields.stream()
                .map(field -> flattens(field.type())
                        ? new Field(field.name(), SimpleType.VARCHAR, field.nullable(), field.comment(), field.hidden())
                        : field)
                .toList();
    }

    /** Computes what is shown of one of a result's columns from a batch of just that column. */
    public Evaluator evaluator(Type type, ZoneId zone) {
        Column column = new Column(0, "value", type);
        return Evaluator.of(flattens(type) ? Casts.cast(column, SimpleType.JSON, zone) : column, List.of(column));
    }
}
