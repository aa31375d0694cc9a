package dev.gluejdbc.grammar;

/** One statement of a script, with its own text: no semicolon, and no comment before or after. */
public record ParsedStatement(StatementSyntax syntax, String sql) {}
