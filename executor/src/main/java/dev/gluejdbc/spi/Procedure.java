package dev.gluejdbc.spi;

import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.runtime.QueryContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A table function that works on the connection's catalogs, or changes something. CALL and FROM both reach it. */
public interface Procedure {
    /** In lower case. */
    String functionName();

    /**
     * Checks the arguments and finds the columns. It changes nothing: that is for the rows of a {@link ComputedTable}.
     *
     * @param options the named arguments, keyed in lower case
     */
    Scannable bind(List<Literal> arguments, Map<String, Literal> options, Caller caller, QueryContext context);

    /** The statement that calls a procedure. Names are text such as {@code db."odd name"}, completed as in a query. */
    interface Caller {
        Relation relation(String name);

        Catalog catalog(String alias);

        /** The schema that a name of one or two parts stands for. It exists. */
        SchemaOfCatalog schema(String name);

        /**
         * Wraps a change, so that it is made once however often the statement reads its result.
         *
         * @param catalog the one that it changes, if any, which refuses while it is read-only or in a transaction
         */
        <T> Supplier<T> change(Optional<String> catalog, Supplier<T> work);
    }

    record SchemaOfCatalog(String alias, String schema) {}

    /** Whether it shows what only the connection's user should see, such as earlier statements. */
    default boolean isPrivate() {
        return false;
    }
}
