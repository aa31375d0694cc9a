package dev.gluejdbc.session;

import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.SimpleType;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The answer to SHOW, DESCRIBE or EXPLAIN: rows that the session works out itself, when they are asked for. */
record Report(String explain, List<Field> fields, Supplier<List<List<@Nullable Object>>> rows)
        implements Action.Reading {
    static List<Field> textFields(String... names) {
        return Arrays.stream(names)
                .map(name -> new Field(name, SimpleType.VARCHAR))
                .toList();
    }

    static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    @Override
    public Rows open(long maxRows) {
        return Rows.of(fields, rows.get().stream().limit(maxRows).toList());
    }
}
