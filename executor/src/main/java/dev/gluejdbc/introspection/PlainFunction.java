package dev.gluejdbc.introspection;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Scannable;
import dev.gluejdbc.spi.TableFunction;
import dev.gluejdbc.spi.Usage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A table function without arguments. */
public record PlainFunction(String name, String description, Function<QueryContext, Scannable> rows, boolean isPrivate)
        implements TableFunction {
    PlainFunction(String name, String description, Function<QueryContext, Scannable> rows) {
        this(name, description, rows, false);
    }

    @Override
    public Optional<Usage> usage() {
        return Optional.of(Usage.of(description, name + "()", ""));
    }

    @Override
    public List<String> names() {
        return List.of(name);
    }

    @Override
    public Scannable bind(List<Literal> arguments, Map<String, Literal> options, QueryContext context) {
        if (!arguments.isEmpty() || !options.isEmpty()) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT, "%s takes no arguments. Filter its rows with WHERE.".formatted(name));
        }
        return rows.apply(context);
    }
}
