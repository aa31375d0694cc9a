package dev.gluejdbc.grammar;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Statements that a lake cannot run, each with what to do instead. */
final class MissingStatements {
    /** The pattern matches a statement's tokens up to the one at which parsing stopped. */
    private record Missing(Pattern tokens, String feature, String wayOut) {
        Missing(String tokens, String feature, String wayOut) {
            this(Pattern.compile("(EXPLAIN (ANALY[SZ]E )?)?" + tokens, Pattern.DOTALL), feature, wayOut);
        }
    }

    private static final String REWRITE =
            "Rows cannot be changed in place. Write those that you want to a new table with CREATE TABLE AS.";

    private static final List<Missing> STATEMENTS = List.of(
            new Missing("(WITH .* )?UPDATE", "UPDATE", REWRITE),
            new Missing("(WITH .* )?DELETE", "DELETE", REWRITE),
            new Missing("(WITH .* )?MERGE", "MERGE INTO", REWRITE),
            new Missing(
                    "PRAGMA \\S+ (\\(|;|<EOF>)",
                    "This PRAGMA",
                    "PRAGMA only sets a setting. To list things, use SHOW, DESCRIBE or duckdb_tables()."),
            new Missing("TRUNCATE", "TRUNCATE", REWRITE),
            new Missing(
                    "(CREATE (OR REPLACE )?(TEMP(ORARY)? )?TABLE (?!.* (AS|WITH|BY) ).* \\( .*|ALTER TABLE .* ADD .*)"
                            + " AS",
                    "A generated column",
                    "Compute it in a view."),
            new Missing("COPY .* FROM", "COPY FROM", "Use INSERT INTO ... SELECT * FROM 'file'."),
            new Missing(
                    "ALTER (TABLE|SCHEMA) .* RENAME",
                    "ALTER ... RENAME",
                    "Copy the table with CREATE TABLE AS. Only a CSV table's columns can be renamed in place, with"
                            + " glue_replace_columns."),
            new Missing(
                    "ALTER TABLE .* USING",
                    "ALTER COLUMN ... USING",
                    "Files are not rewritten. Use CREATE TABLE AS to convert the values."),
            new Missing(
                    "ALTER TABLE .* ALTER .* (DROP|SET (DEFAULT|NOT))",
                    "Changing a column's default or constraint",
                    "Glue stores neither."));

    private MissingStatements() {}

    static Optional<SyntaxException> of(String tokens, Position position) {
        return STATEMENTS.stream()
                .filter(missing -> missing.tokens().matcher(tokens).matches())
                .findFirst()
                .map(missing -> SyntaxException.unsupported(position, missing.feature(), missing.wayOut()));
    }
}
