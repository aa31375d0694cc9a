package dev.gluejdbc.grammar;

import java.util.List;

/**
 * One statement of a script.
 *
 * @param sql its own text: no semicolon, and no comment before or after
 * @param parameters the numbers of its parameters
 */
public record ParsedStatement(StatementSyntax syntax, String sql, List<Integer> parameters) {}
