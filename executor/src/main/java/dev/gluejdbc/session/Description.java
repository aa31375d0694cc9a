package dev.gluejdbc.session;

import dev.gluejdbc.binder.Parameters;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.grammar.StatementSyntax;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What is known of a statement before it runs.
 *
 * @param heading empty if it returns no rows, or if its columns depend on a parameter that has no value
 * @param parameterTypes by number, for those without a value whose place asks for a type
 */
public record Description(Optional<Heading> heading, Map<Integer, Type> parameterTypes) {
    /** What no value of a parameter can mend, among the failures that are the statement's own fault. */
    private static final Set<SqlState> UNKNOWN_NAMES =
            EnumSet.of(SqlState.UNDEFINED_TABLE, SqlState.UNDEFINED_COLUMN, SqlState.ACCESS_DENIED);

    static Description of(StatementSyntax syntax, StatementScope scope) {
        Parameters parameters = scope.progress().parameters;
        Optional<Heading> heading = Optional.empty();
        try {
            if (Actions.bind(syntax, scope) instanceof Action.Reading reading) {
                heading = Optional.of(Heading.of(reading, scope))
                        .filter(found -> !parameters.hasGuessed()
                                || found.fields().stream().noneMatch(field -> field.type() == SimpleType.NULL));
            }
        } catch (QueryException failure) {
            if (!parameters.hasGuessed() || !mayBeForLackOfValue(failure.state())) {
                throw failure;
            }
        }
        return new Description(heading, parameters.inferredTypes());
    }

    private static boolean mayBeForLackOfValue(SqlState state) {
        return state.code().matches("(0A|22|42).*") && !UNKNOWN_NAMES.contains(state);
    }
}
