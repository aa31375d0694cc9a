package dev.gluejdbc.spi;

import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.runtime.QueryContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A function in the FROM clause. */
public interface TableFunction {
    /** In lower case, the main name first. */
    List<String> names();

    /**
     * Checks the arguments and finds the columns.
     *
     * @param options the named arguments, keyed in lower case
     */
    Scannable bind(List<Literal> arguments, Map<String, Literal> options, QueryContext context);

    /** What {@code duckdb_functions()} and the function reference say of it. A file in the example is {@code 'data/orders.*'}. */
    default Optional<Usage> usage() {
        return Optional.empty();
    }

    /** Whether {@code FROM 'path'} stands for a call with that path alone. It judges by the name, given in lower case. */
    default boolean readsFile(String path) {
        return false;
    }

    /** Whether it shows what only the connection's user should see, such as earlier statements. */
    default boolean isPrivate() {
        return false;
    }
}
