package dev.gluejdbc.grammar;

import dev.gluejdbc.grammar.generated.SqlGrammar;
import dev.gluejdbc.grammar.generated.SqlGrammar.StatementContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Reads SQL text. Any number of threads may call it; every refusal is a {@link SyntaxException}. */
public final class SqlParser {
    /**
     * How deep parentheses, operators, joins and queries may nest, so that code which walks a tree has stack enough.
     * A run of AND, of OR or of one set operator is one level, however long. Parsing at this depth can
     * take more than a thread's default stack, so a caller gives it 4 MB or more.
     */
    public static final int MAX_DEPTH = 500;

    static final int MAX_PARAMETERS = 1_000_000;

    /** Quoted, or anything but dots and quotes: Glue's names may hold hyphens. */
    private static final Pattern NAME_PART = Pattern.compile("(?:\"((?:[^\"]++|\"\")++)\"|([^.\"]++))(?:\\.(?!$)|$)");

    private SqlParser() {}

    /** The statements between semicolons; none if the text is blank. */
    public static List<ParsedStatement> parseScript(String sql) {
        return parseScript(sql, bytes -> {});
    }

    /**
     * The same, for a caller that limits memory and time.
     *
     * @param reserve is called often, with the bytes that the trees will grow by or with 0, and can end the parse by throwing
     */
    public static List<ParsedStatement> parseScript(String sql, LongConsumer reserve) {
        Runnable checkpoint = () -> reserve.accept(0);
        StatementBuilder builder = new StatementBuilder();
        TokenBuffer tokens = TokenBuffer.of(sql, reserve);
        List<ParsedStatement> statements = new ArrayList<>();
        SqlGrammar.ScriptContext script = parse(tokens, parser -> {
            parser.addParseListener(new EachToken(checkpoint));
            return parser.script();
        });
        for (StatementContext statement : script.statement()) {
            checkpoint.run();
            StatementSyntax syntax = builder.build(statement);
            Map<String, Integer> parameters = tokens.parametersIn(statement);
            if (syntax instanceof StatementSyntax.CreateView && !parameters.isEmpty()) {
                throw SyntaxException.unsupported(
                        Tokens.position(statement), "A parameter in a view", "Write its value into the query.");
            }
            String source = Tokens.source(statement);
            statements.add(
                    statement.PREPARE() == null
                            ? new ParsedStatement(
                                    syntax,
                                    source,
                                    parameters.values().stream().distinct().toList())
                            : new ParsedStatement(
                                    new StatementSyntax.Prepare(
                                            Tokens.text(statement.identifier()), syntax, parameters),
                                    source,
                                    List.of()));
        }
        return List.copyOf(statements);
    }

    /** A single query, such as a view's. */
    public static QuerySyntax parseQuery(String sql) {
        return new QueryBuilder().query(parse(sql, SqlGrammar::singleQuery).query());
    }

    /**
     * A query's text with a catalog's name taken out of the names of its tables and their columns.
     *
     * @param schema what replaces it in a name that has no schema, as SQL
     */
    public static String withoutCatalog(String query, String catalog, String schema) {
        return CatalogRemoval.apply(parse(query, SqlGrammar::singleQuery), catalog, schema);
    }

    /** The parts of a name that a user has put in a string, such as {@code db."odd name"}. */
    public static List<String> parseName(String text) {
        List<String> parts = new ArrayList<>();
        Matcher part = NAME_PART.matcher(text);
        for (int at = 0; at < text.length() || parts.isEmpty(); at = part.end()) {
            if (!part.region(at, text.length()).lookingAt()) {
                throw SyntaxException.malformed(
                        new Position(1, at + 1), "'%s' is not a name such as catalog.schema.table.".formatted(text));
            }
            parts.add(part.group(1) != null ? part.group(1).replace("\"\"", "\"") : part.group(2));
        }
        return parts;
    }

    /** The name of a type, with its parts. */
    public static TypeSyntax parseType(String text) {
        return TypeBuilder.build(parse(text, SqlGrammar::singleType).type());
    }

    private static <T> T parse(String sql, Function<SqlGrammar, T> rule) {
        return parse(TokenBuffer.of(sql, bytes -> {}), rule);
    }

    /** SLL prediction is far faster and nearly always enough. Only what it rejects gets the exact algorithm. */
    private static <T> T parse(TokenBuffer tokens, Function<SqlGrammar, T> rule) {
        try {
            return attempt(tokens, rule, PredictionMode.SLL);
        } catch (ParseCancellationException perhapsValid) {
            tokens.restart();
        }
        try {
            return attempt(tokens, rule, PredictionMode.LL);
        } catch (ParseCancellationException invalid) {
            throw Diagnosis.of(tokens.getTokens(), tokens.furthest(), (RecognitionException) invalid.getCause());
        }
    }

    private static <T> T attempt(TokenBuffer tokens, Function<SqlGrammar, T> rule, PredictionMode mode) {
        SqlGrammar parser = new DepthLimitedGrammar(tokens);
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        PredictionCache cache = PredictionCache.current();
        parser.setInterpreter(cache.newSimulator(parser));
        parser.getInterpreter().setPredictionMode(mode);
        try {
            return rule.apply(parser);
        } finally {
            cache.discardIfLarge();
        }
    }
}
