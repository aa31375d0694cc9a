package dev.gluejdbc.session;

import dev.gluejdbc.binder.Parameters;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.error.Suggestions;
import dev.gluejdbc.expression.ParameterValue;
import dev.gluejdbc.grammar.StatementSyntax;
import dev.gluejdbc.grammar.StatementSyntax.Execute;
import dev.gluejdbc.grammar.StatementSyntax.Prepare;
import dev.gluejdbc.plan.ColumnFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/** PREPARE, EXECUTE and DEALLOCATE. As through JDBC, a statement is parsed once and bound at each run. */
final class PreparedStatements {
    private final Map<String, Prepare> byName = new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);

    static PreparedStatements of(StatementScope scope) {
        return scope.context().connection().own(PreparedStatements.class, PreparedStatements::new);
    }

    Action prepare(Prepare prepare, StatementScope scope) {
        StatementSyntax statement = prepare.statement();
        if (!(statement instanceof StatementSyntax.QueryStatement
                || statement instanceof StatementSyntax.Insert
                || statement instanceof StatementSyntax.CreateTableAs
                || statement instanceof StatementSyntax.CopyTo)) {
            throw new QueryException(
                    SqlState.NOT_SUPPORTED,
                    "PREPARE takes a query, INSERT, CREATE TABLE AS or COPY. Run the statement as it is.");
        }
        // Only to report a mistake now.
        Description.of(statement, scope.with(Parameters.forDescription(Map.of())));
        return new SessionChange("Prepare " + prepare.name(), () -> byName.put(prepare.name(), prepare));
    }

    Action execute(Execute execute, StatementScope scope) {
        Prepare prepared = byName.get(execute.name());
        if (prepared == null) {
            throw new QueryException(
                    SqlState.UNDEFINED_OBJECT,
                    "No statement is prepared as \"%s\".%s"
                            .formatted(execute.name(), Suggestions.didYouMean(execute.name(), byName.keySet())));
        }
        if (!execute.arguments().keySet().equals(prepared.parameters().keySet())) {
            throw new QueryException(
                    SqlState.MISSING_PARAMETER,
                    "Statement %s has the parameters %s, and was given %s."
                            .formatted(
                                    prepared.name(),
                                    prepared.parameters().keySet(),
                                    execute.arguments().keySet()));
        }
        Map<Integer, ParameterValue> values = new HashMap<>();
        execute.arguments()
                .forEach((label, argument) -> values.put(
                        prepared.parameters().get(label),
                        ParameterValue.plain(scope.binder(new ColumnFactory()).bindConstant(argument))));
        return Actions.bind(prepared.statement(), scope.with(Parameters.of(values)));
    }

    Action deallocate(String name) {
        return new SessionChange("Deallocate " + name, () -> byName.remove(name));
    }
}
