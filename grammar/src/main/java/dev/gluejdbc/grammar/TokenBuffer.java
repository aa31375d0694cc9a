package dev.gluejdbc.grammar;

import dev.gluejdbc.grammar.generated.SqlLexer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.ParserRuleContext;

/**
 * All tokens of a text. It remembers the furthest one that the parser has reached, also while only looking ahead: that
 * is where a user sees the mistake, whereas the rule that gives up may have started much earlier.
 */
final class TokenBuffer extends CommonTokenStream {
    private int furthest;
    private int counted;

    private TokenBuffer(SqlLexer lexer) {
        super(lexer);
    }

    static TokenBuffer of(String sql) {
        if (sql.length() > StatementSize.MAX_CHARACTERS) {
            throw StatementSize.exceeded(StatementSize.MAX_CHARACTERS, "characters", new Position(1, 1));
        }
        SqlLexer lexer = new SqlLexer(CharStreams.fromString(sql));
        TokenBuffer buffer = new TokenBuffer(lexer);
        buffer.fill();
        if (lexer._mode != Lexer.DEFAULT_MODE && buffer.tokens.stream().noneMatch(Tokens::isUnclosedQuote)) {
            throw SyntaxException.malformed(
                    Tokens.position(buffer.get(buffer.size() - 1)), "a comment is not closed. End it with */.");
        }
        ParameterToken.numberAll(buffer.tokens);
        return buffer;
    }

    @Override
    protected int fetch(int count) {
        int fetched = super.fetch(count);
        for (int index = size() - fetched; index < size(); index++) {
            counted += get(index).getType() == SqlLexer.SEMICOLON ? StatementSize.TOKENS_PER_SEMICOLON : 1;
            if (counted > StatementSize.MAX_TOKENS) {
                throw StatementSize.exceeded(
                        StatementSize.MAX_TOKENS, "words, values and symbols", Tokens.position(get(index)));
            }
        }
        return fetched;
    }

    @Override
    public void consume() {
        super.consume();
        furthest = Math.max(furthest, index());
    }

    /** The number of each parameter, by its label. */
    Map<String, Integer> parametersIn(ParserRuleContext rule) {
        return tokens.subList(rule.getStart().getTokenIndex(), rule.getStop().getTokenIndex() + 1).stream()
                .filter(ParameterToken.class::isInstance)
                .map(ParameterToken.class::cast)
                .collect(Collectors.toMap(
                        ParameterToken::label, ParameterToken::number, (first, again) -> first, LinkedHashMap::new));
    }

    int furthest() {
        return furthest;
    }

    void restart() {
        seek(0);
        furthest = 0;
    }
}
