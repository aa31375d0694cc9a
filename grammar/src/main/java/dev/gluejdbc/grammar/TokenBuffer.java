package dev.gluejdbc.grammar;

import dev.gluejdbc.grammar.generated.SqlLexer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/**
 * All tokens of a text. It remembers the furthest one that the parser has reached, also while only looking ahead: that
 * is where a user sees the mistake, whereas the rule that gives up may have started much earlier.
 */
final class TokenBuffer extends CommonTokenStream {
    private int furthest;

    private TokenBuffer(SqlLexer lexer) {
        super(lexer);
    }

    /** @param reserve is told of each growth in bytes, of the tokens and of the trees that will be made of them */
    static TokenBuffer of(String sql, LongConsumer reserve) {
        if (sql.length() > StatementSize.MAX_CHARACTERS) {
            throw StatementSize.exceeded(StatementSize.MAX_CHARACTERS, "characters", new Position(1, 1));
        }
        reserve.accept((long) StatementSize.BYTES_PER_CHARACTER * sql.length());
        SqlLexer lexer = new RowPacker(sql);
        TokenBuffer buffer = new TokenBuffer(lexer);
        buffer.readAll(reserve);
        if (lexer._mode != Lexer.DEFAULT_MODE && buffer.tokens.stream().noneMatch(Tokens::isUnclosedQuote)) {
            throw SyntaxException.malformed(
                    Tokens.position(buffer.get(buffer.size() - 1)), "a comment is not closed. End it with */.");
        }
        ParameterToken.numberAll(buffer.tokens);
        return buffer;
    }

    private void readAll(LongConsumer reserve) {
        int counted = 0;
        while (fetch(1) > 0) {
            Token token = get(size() - 1);
            int weight = token.getType() == SqlLexer.SEMICOLON ? StatementSize.TOKENS_PER_SEMICOLON : 1;
            counted += weight;
            if (counted > StatementSize.MAX_TOKENS) {
                throw StatementSize.exceeded(
                        StatementSize.MAX_TOKENS, "words, values and symbols", Tokens.position(token));
            }
            reserve.accept((long) StatementSize.BYTES_PER_TOKEN * weight);
        }
        lazyInit();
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
