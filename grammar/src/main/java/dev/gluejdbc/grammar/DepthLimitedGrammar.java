package dev.gluejdbc.grammar;

import dev.gluejdbc.grammar.generated.SqlGrammar;
import java.util.List;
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
        finish(getContext());
        super.exitRule();
    }

    @Override
    public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
        count(rule);
        super.enterRecursionRule(context, state, rule, precedence);
    }

    @Override
    public void unrollRecursionContexts(ParserRuleContext parent) {
        finish(getContext());
        super.unrollRecursionContexts(parent);
    }

    private void count(int rule) {
        if (++open[rule] > SqlParser.MAX_DEPTH) {
            throw SyntaxException.tooDeep(Tokens.position(getCurrentToken()));
        }
    }

    /** Most rules have one child, and a list with room for ten would be the largest part of the tree. */
    private void finish(ParserRuleContext context) {
        open[context.getRuleIndex()]--;
        if (context.children != null) {
            context.children = List.copyOf(context.children);
        }
    }
}
