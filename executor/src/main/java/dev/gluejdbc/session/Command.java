package dev.gluejdbc.session;

import dev.gluejdbc.grammar.StatementSyntax;

/** One parsed statement. It can be run any number of times. */
public final class Command {
    private final StatementSyntax syntax;
    private final StatementText text;

    Command(StatementSyntax syntax, StatementText text) {
        this.syntax = syntax;
        this.text = text;
    }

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
        return syntax instanceof StatementSyntax.CallProcedure || syntax instanceof StatementSyntax.AlterPartitions;
    }

    StatementSyntax syntax() {
        return syntax;
    }

    StatementText text() {
        return text;
    }
}
