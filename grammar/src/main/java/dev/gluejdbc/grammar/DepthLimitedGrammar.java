package dev.gluejdbc.grammar;

import dev.gluejdbc.grammar.generated.SqlGrammar;
import org.antlr.v4.runtime.ParserRuleContext;

/**
 * Stops the parser's own recursion. A rule that is open more often than the limit proves that the statement is too
 * deep; {@link Nesting} enforces the exact limit, on the finished tree.
 */
final class DepthLimitedGrammar extends SqlGrammar {
    private final int[] open = new int[ruleNames.length];

    DepthLimitedGrammar(TokenBuffer tokens) {
        super(tokens);
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
        count(rule);
        super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
        open[getContext().getRuleIndex()]--;
        super.exitRule();
    }

    @Override
    public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
        count(rule);
        super.enterRecursionRule(context, state, rule, precedence);
    }

    @Override
    public void unrollRecursionContexts(ParserRuleContext parent) {
        open[getContext().getRuleIndex()]--;
        super.unrollRecursionContexts(parent);
    }

    private void count(int rule) {
        if (++open[rule] > SqlParser.MAX_DEPTH) {
            throw SyntaxException.tooDeep(Tokens.position(getCurrentToken()));
        }
    }
}
