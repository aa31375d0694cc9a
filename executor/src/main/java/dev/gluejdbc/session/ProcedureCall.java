package dev.gluejdbc.session;

import dev.gluejdbc.binder.Binder;
import dev.gluejdbc.catalog.SchemaName;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Catalog;
import dev.gluejdbc.spi.Procedure;
import dev.gluejdbc.spi.Relation;
import dev.gluejdbc.spi.Scannable;
import dev.gluejdbc.spi.TableFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A procedure as one statement calls it. */
record ProcedureCall(Procedure procedure, StatementScope scope) implements TableFunction, Procedure.Caller {
    @Override
    public List<String> names() {
        return List.of(procedure.functionName());
    }

    @Override
    public Scannable bind(List<Literal> arguments, Map<String, Literal> options, QueryContext context) {
        return procedure.bind(arguments, options, this, context);
    }

    @Override
    public boolean isPrivate() {
        return procedure.isPrivate();
    }

    @Override
    public Relation relation(String name) {
        return scope.relation(Binder.parseName(name));
    }

    @Override
    public Procedure.SchemaOfCatalog schema(String name) {
        SchemaName found = scope.names().schema(Binder.parseName(name));
        return new Procedure.SchemaOfCatalog(found.catalog(), found.schema());
    }

    @Override
    public Catalog catalog(String alias) {
        return scope.names().catalog(alias);
    }

    @Override
    public <T> Supplier<T> change(Optional<String> catalog, Supplier<T> work) {
        // Reading a view must change nothing, least of all a view that someone else wrote.
        if (scope.origin().isView()) {
            throw new QueryException(
                    SqlState.ACCESS_DENIED,
                    "A view cannot call %s, because it makes a change. Use CALL.".formatted(procedure.functionName()));
        }
        List<T> result = new ArrayList<>();
        return () -> {
            if (scope.progress().isLookingUp) {
                throw new QueryException(
                        SqlState.NOT_SUPPORTED,
                        "A subquery that is run before its statement cannot call %s, because it makes a change. Use CALL."
                                .formatted(procedure.functionName()));
            }
            if (result.isEmpty()) {
                catalog.ifPresent(scope.session()::beginChange);
                result.add(work.get());
            }
            return result.get(0);
        };
    }
}
