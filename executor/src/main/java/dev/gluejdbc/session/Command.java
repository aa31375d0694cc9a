package dev.gluejdbc.session;

import dev.gluejdbc.grammar.StatementSyntax;

/** One parsed statement. It can be run any number of times. */
public final class Command {
    private final StatementSyntax syntax;

    Command(StatementSyntax syntax) {
        this.syntax = syntax;
    }

    public boolean returnsRows() {
        return syntax instanceof StatementSyntax.QueryStatement
                || syntax instanceof StatementSyntax.Explain
                || syntax instanceof StatementSyntax.DescribeTable
                || syntax instanceof StatementSyntax.DescribeQuery
                || syntax instanceof StatementSyntax.ShowTables
                || syntax instanceof StatementSyntax.ShowAllTables
                || syntax instanceof StatementSyntax.ShowSchemas
                || syntax instanceof StatementSyntax.ShowDatabases;
    }

    StatementSyntax syntax() {
        return syntax;
    }
}
