package dev.gluejdbc.grammar;

import dev.gluejdbc.grammar.generated.SqlLexer;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;

/** Finds the statements of a script without parsing them, for a console that runs them one by one. */
public final class ScriptSplitter {
    private ScriptSplitter() {}

    /** Cuts the text after each semicolon that is outside all quotes and comments. No character is lost. */
    public static List<String> split(String script) {
        CharStream text = CharStreams.fromString(script);
        SqlLexer lexer = new SqlLexer(text);
        List<String> pieces = new ArrayList<>();
        int start = 0;
        for (Token token = lexer.nextToken();
                token.getType() != Token.EOF && !Tokens.isUnclosedQuote(token);
                token = lexer.nextToken()) {
            if (token.getType() == SqlLexer.SEMICOLON) {
                pieces.add(text.getText(Interval.of(start, token.getStopIndex())));
                start = token.getStopIndex() + 1;
            }
        }
        if (start < text.size()) {
            pieces.add(text.getText(Interval.of(start, text.size() - 1)));
        }
        return pieces;
    }
}
