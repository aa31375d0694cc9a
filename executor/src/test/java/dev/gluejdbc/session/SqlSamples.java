package dev.gluejdbc.session;

import dev.gluejdbc.grammar.Lexeme;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The statements of the sqllogictest files, from which the fuzzer starts. */
final class SqlSamples {
    /** A statement, and those of its file that make its tables. */
    record Sample(List<String> setup, List<Lexeme> words) {}

    private static final Path ROOT = Path.of(System.getProperty("project.root", ".."), "it-tests", "sql");
    private static final Pattern STATEMENT =
            Pattern.compile("(?ms)^(?:statement|query)[^\n]*\n(.*?)(?=\n----|\n\n|\\z)");

    /** Tables of many rows would take the time that is meant for many inputs. */
    private static final Pattern MAKES_SMALL_TABLE =
            Pattern.compile("(?is)(?!.*(range|series)\\([^)]*\\d{5})(CREATE (TABLE|VIEW)|INSERT) .*");

    private static final int MAX_LENGTH = 1500;

    static final List<Sample> ALL = read();

    /** The values of the statements' strings. */
    static final List<String> STRINGS = ALL.stream()
            .flatMap(sample -> sample.words.stream())
            .filter(word -> word.kind() == Lexeme.Kind.STRING && word.text().startsWith("'") && !word.open())
            .map(word -> word.text().substring(1, word.text().length() - 1).replace("''", "'"))
            .distinct()
            .toList();

    private SqlSamples() {}

    private static List<Sample> read() {
        List<Sample> samples = new ArrayList<>();
        try (Stream<Path> files = Files.walk(ROOT)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".test"))
                    .sorted()
                    .toList()) {
                List<String> statements = STATEMENT
                        .matcher(Files.readString(file).replace("\r", ""))
                        .results()
                        .map(match -> match.group(1))
                        .filter(sql -> sql.length() <= MAX_LENGTH)
                        .toList();
                List<String> setup = statements.stream()
                        .filter(MAKES_SMALL_TABLE.asMatchPredicate())
                        .toList();
                statements.stream()
                        .map(Lexeme::split)
                        .filter(words -> !words.isEmpty())
                        .forEach(words -> samples.add(new Sample(setup, words)));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return List.copyOf(samples);
    }
}
