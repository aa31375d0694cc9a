package dev.gluejdbc.grammar;

import dev.gluejdbc.grammar.ExpressionSyntax.BooleanLiteral;
import dev.gluejdbc.grammar.ExpressionSyntax.NullLiteral;
import dev.gluejdbc.grammar.ExpressionSyntax.NumberLiteral;
import dev.gluejdbc.grammar.generated.SqlLexer;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/** Rows of VALUES that hold only literals, as one token. Their syntax is built from their text whenever it is wanted. */
final class PlainRows extends CommonToken {
    private static final long serialVersionUID = 1L;

    private final int count;

    PlainRows(Token first, Token last, int count) {
        super(first);
        this.count = count;
        setType(SqlLexer.PLAIN_ROWS);
        setStopIndex(last.getStopIndex());
    }

    /** How many of the two tokens make a literal that cannot be malformed; 0 if they start none. */
    static int literalLength(Token first, Token second) {
        return switch (first.getType()) {
            case SqlLexer.NUMBER, SqlLexer.STRING, SqlLexer.TRUE, SqlLexer.FALSE, SqlLexer.NULL -> 1;
            case SqlLexer.MINUS -> second.getType() == SqlLexer.NUMBER ? 2 : 0;
            case SqlLexer.WORD, SqlLexer.TIME ->
                second.getType() == SqlLexer.STRING && !first.getText().equalsIgnoreCase("b") ? 2 : 0;
            default -> 0;
        };
    }

    int count() {
        return count;
    }

    List<List<ExpressionSyntax>> build() {
        SqlLexer lexer = new SqlLexer(CharStreams.fromString(getText()));
        lexer.setLine(getLine());
        lexer.setCharPositionInLine(getCharPositionInLine());
        List<List<ExpressionSyntax>> rows = new ArrayList<>(count);
        do {
            List<ExpressionSyntax> row = new ArrayList<>();
            while (lexer.nextToken().getType() != SqlLexer.CLOSE) {
                row.add(literal(lexer));
            }
            rows.add(List.copyOf(row));
        } while (lexer.nextToken().getType() == SqlLexer.COMMA);
        return rows;
    }

    private static ExpressionSyntax literal(SqlLexer lexer) {
        Token first = lexer.nextToken();
        Position position = Tokens.position(first);
        return switch (first.getType()) {
            case SqlLexer.NUMBER -> new NumberLiteral(first.getText(), position);
            case SqlLexer.MINUS -> new NumberLiteral("-" + lexer.nextToken().getText(), position);
            case SqlLexer.STRING -> ExpressionBuilder.string(first);
            case SqlLexer.TRUE, SqlLexer.FALSE -> new BooleanLiteral(first.getType() == SqlLexer.TRUE, position);
            case SqlLexer.NULL -> new NullLiteral(position);
            default -> ExpressionBuilder.typedLiteral(first.getText(), lexer.nextToken(), position);
        };
    }
}
