package dev.gluejdbc.session;

import dev.gluejdbc.binder.Parameters;
import dev.gluejdbc.expression.ParameterValue;
import dev.gluejdbc.grammar.ParsedStatement;
import dev.gluejdbc.grammar.StatementSyntax;
import java.util.List;
import java.util.Map;

/** One parsed statement, with values for its parameters. It can be run any number of times. */
public final class Command {
    private final StatementSyntax syntax;
    private final StatementText text;
    private final List<Integer> parameters;
    private final List<Map<Integer, ParameterValue>> sets;

    Command(ParsedStatement statement, StatementText text) {
        this(statement.syntax(), text, statement.parameters(), List.of(Map.of()));
    }

    private Command(
            StatementSyntax syntax,
            StatementText text,
            List<Integer> parameters,
            List<Map<Integer, ParameterValue>> sets) {
        this.syntax = syntax;
        this.text = text;
        this.parameters = parameters;
        this.sets = sets;
    }

    /** The numbers of its parameters, which count through the whole script. */
    public List<Integer> parameters() {
        return parameters;
    }

    /**
     * The statement for one or more sets of values. A run takes the first, and as many more as it can handle at once:
     * {@link Result.Count#counts} tells how many.
     */
    public Command withEach(List<Map<Integer, ParameterValue>> valueSets) {
        return new Command(syntax, text, parameters, valueSets);
    }

    /** Fails if the first set lacks a value. */
    public void requireValues() {
        for (int number : parameters) {
            if (!values().containsKey(number)) {
                throw Parameters.missing(number);
            }
        }
    }

    /** True for every EXECUTE, of which only the run can tell. */
    public boolean returnsRows() {
        return syntax instanceof StatementSyntax.QueryStatement
                || isCall()
                || syntax instanceof StatementSyntax.ShowCreate
                || syntax instanceof StatementSyntax.Explain
                || syntax instanceof StatementSyntax.DescribeTable
                || syntax instanceof StatementSyntax.DescribeQuery
                || syntax instanceof StatementSyntax.ShowTables
                || syntax instanceof StatementSyntax.ShowAllTables
                || syntax instanceof StatementSyntax.ShowSchemas
                || syntax instanceof StatementSyntax.ShowDatabases;
    }

    /** Whether it is run for its effect as much as for its rows, so that a caller may ignore them. */
    public boolean isCall() {
        return syntax instanceof StatementSyntax.CallProcedure
                || syntax instanceof StatementSyntax.Execute
                || syntax instanceof StatementSyntax.AlterPartitions;
    }

    StatementSyntax syntax() {
        return syntax;
    }

    Map<Integer, ParameterValue> values() {
        return sets.get(0);
    }

    List<Map<Integer, ParameterValue>> sets() {
        return sets;
    }

    StatementText text() {
        return text;
    }
}
