package dev.gluejdbc.grammar;

import dev.gluejdbc.grammar.generated.SqlGrammar;
import dev.gluejdbc.grammar.generated.SqlGrammar.JoinContext;
import org.antlr.v4.runtime.ParserRuleContext;

/** Stops the parser's own recursion. {@link Nesting} enforces the exact limit, on the finished tree. */
final class DepthLimitedGrammar extends SqlGrammar {
    /** Every cycle of the grammar that needs no parenthesis passes a left-recursive rule or a joined table. */
    private static final int MAX_OPEN_RULES = 2 * SqlParser.MAX_DEPTH + 2;

    private int openJoins;

    DepthLimitedGrammar(TokenBuffer tokens) {
        super(tokens);
    }

    @Override
    public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
        checkDepth();
        super.enterRecursionRule(context, state, rule, precedence);
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
        if (context instanceof JoinContext) {
            checkDepth();
            openJoins++;
        }
        super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
        if (getContext() instanceof JoinContext) {
            openJoins--;
        }
        super.exitRule();
    }

    private void checkDepth() {
        if (_precedenceStack.size() + openJoins > MAX_OPEN_RULES) {
            throw SyntaxException.tooDeep(Tokens.position(getCurrentToken()));
        }
    }
}
