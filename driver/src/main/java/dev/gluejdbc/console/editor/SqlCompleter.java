package dev.gluejdbc.console.editor;

import dev.gluejdbc.console.output.Format;
import dev.gluejdbc.console.script.Command;
import dev.gluejdbc.grammar.Lexeme;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers what can come at the cursor: a command, a schema or table, or else a column, keyword or function. */
final class SqlCompleter implements Completer {
    private static final Pattern COMMAND = Pattern.compile("\\s*([.\\\\][a-z]*)(\\s.*)?");
    private static final List<String> STATEMENTS =
            List.of(("ALTER ATTACH BEGIN CALL COMMENT COMMIT COPY CREATE DESCRIBE"
                            + " DETACH DROP EXPLAIN FROM INSERT PIVOT RESET ROLLBACK SELECT SET SHOW SUMMARIZE UNPIVOT USE"
                            + " VALUES WITH")
                    .split(" "));

    private final CatalogNames names;

    SqlCompleter(CatalogNames names) {
        this.names = names;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        try {
            candidates.addAll(candidates(Place.of(line.line(), line.cursor())));
        } catch (SQLException closed) {
            reader.printAbove(closed.getMessage());
        }
        if (names.isLate()) {
            // The one match among the few names at hand would be inserted as if there were no other.
            if (candidates.size() == 1
                    && !Lexeme.keywords().contains(candidates.get(0).value().toUpperCase(Locale.ROOT))) {
                candidates.clear();
            }
            reader.printAbove("Names are still being listed. Press Tab again in a moment.");
        }
    }

    List<Candidate> candidates(Place place) throws SQLException {
        names.startCompletion();
        Offers offers = new Offers(place.word().substring(0, place.wordCursor()));
        Matcher command = COMMAND.matcher(place.line().substring(0, place.cursor()));
        List<Lexeme> lead = place.lead();
        if (place.inText()) {
            return List.of();
        } else if (command.matches()) {
            offerForCommand(command.group(1), command.group(2) != null, place.qualifiers(), offers);
        } else if (place.before().isEmpty()) {
            offers.addKeywords(STATEMENTS);
        } else if (expectsSchema(lead)) {
            offerSchemas(place.qualifiers(), offers);
        } else if (TableReference.isExpectedAfter(lead)) {
            offerTables(place.qualifiers(), offers);
        } else {
            offerForExpression(place, offers);
        }
        return offers.candidates();
    }

    private void offerForCommand(String name, boolean inArgument, List<String> qualifiers, Offers offers)
            throws SQLException {
        Optional<Command> command = Command.named(name);
        if (!inArgument) {
            offers.addWords(Stream.of(Command.values())
                    .flatMap(each -> each.names().stream())
                    .filter(each -> each.charAt(0) == name.charAt(0))
                    .map(each -> each.substring(1))
                    .toList());
        } else if (command.isPresent()) {
            switch (command.get()) {
                case TABLES -> offerSchemas(qualifiers, offers);
                case DESCRIBE, SCHEMA -> offerTables(qualifiers, offers);
                case MODE ->
                    offers.addWords(
                            Stream.of(Format.values()).map(Format::toString).toList());
                case TIMER -> offers.addWords(List.of("on", "off"));
                default -> {}
            }
        }
    }

    private static boolean expectsSchema(List<Lexeme> lead) {
        if (lead.isEmpty()) {
            return false;
        }
        Lexeme last = lead.get(lead.size() - 1);
        return last.is("USE")
                || last.is("SCHEMA")
                || (lead.size() == 3 && lead.get(1).is("TABLES"));
    }

    private void offerSchemas(List<String> qualifiers, Offers offers) throws SQLException {
        if (qualifiers.isEmpty()) {
            offers.addNames(names.catalogs(), "");
        }
        offers.addNames(names.schemas(qualifiers.isEmpty() ? names.currentCatalog() : qualifiers.get(0)), "");
    }

    private void offerTables(List<String> qualifiers, Offers offers) throws SQLException {
        for (List<String> schema : schemasMeantBy(qualifiers)) {
            offers.addNames(names.tables(schema.get(0), schema.get(1)), " ");
        }
        if (qualifiers.size() == 1 && isCatalog(qualifiers.get(0))) {
            offers.addNames(names.schemas(qualifiers.get(0)), ".");
        } else if (qualifiers.isEmpty() && (offers.hasPrefix() || offers.isEmpty())) {
            offers.addNames(names.schemas(names.currentCatalog()), ".");
            offers.addNames(names.catalogs(), ".");
            if (offers.hasPrefix()) {
                offers.addFunctions(names.functions(true));
            }
        }
    }

    private void offerForExpression(Place place, Offers offers) throws SQLException {
        List<String> qualifiers = place.qualifiers();
        List<Lexeme> statement = new ArrayList<>(place.lead());
        statement.addAll(place.after());
        for (TableReference table : TableReference.findAll(statement)) {
            if (qualifiers.isEmpty() || table.alias().equalsIgnoreCase(qualifiers.get(qualifiers.size() - 1))) {
                int last = table.name().size() - 1;
                for (List<String> schema : schemasMeantBy(table.name().subList(0, last))) {
                    offers.addNames(
                            names.columns(
                                    schema.get(0), schema.get(1), table.name().get(last)),
                            "");
                }
            }
        }
        if (qualifiers.isEmpty() && offers.hasPrefix()) {
            offers.addKeywords(Lexeme.keywords());
            offers.addKeywords(names.types());
            // They are so many that they would drown a column.
            if (offers.isEmpty()) {
                offers.addFunctions(names.functions(false));
            }
        }
    }

    /** Each is a catalog and a schema. */
    private List<List<String>> schemasMeantBy(List<String> qualifiers) throws SQLException {
        return switch (qualifiers.size()) {
            case 0 -> List.of(List.of("temp", "main"), List.of(names.currentCatalog(), names.currentSchema()));
            case 1 -> List.of(List.of(names.currentCatalog(), qualifiers.get(0)), List.of(qualifiers.get(0), "main"));
            case 2 -> List.of(qualifiers);
            default -> List.of();
        };
    }

    private boolean isCatalog(String name) {
        return names.catalogs().stream().anyMatch(name::equalsIgnoreCase);
    }
}
