package dev.gluejdbc.expression;

import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A boxed constant. */
public record Literal(Type type, @Nullable Object value) implements Expression {
    public static final Literal TRUE = new Literal(SimpleType.BOOLEAN, 1L);
    public static final Literal FALSE = new Literal(SimpleType.BOOLEAN, 0L);

    public static Literal nullOf(Type type) {
        return new Literal(type, null);
    }

    public static Literal of(String text) {
        return new Literal(SimpleType.VARCHAR, Bytes.of(text));
    }

    public boolean isNull() {
        return value == null;
    }

    @Override
    public List<Expression> children() {
        return List.of();
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return this;
    }
}
