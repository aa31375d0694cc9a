package dev.gluejdbc.grammar;

import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ErrorNode;
import org.antlr.v4.runtime.tree.ParseTreeListener;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Runs an action for each token that the parser takes. */
record EachToken(Runnable action) implements ParseTreeListener {
    @Override
    public void visitTerminal(TerminalNode node) {
        action.run();
    }

    @Override
    public void visitErrorNode(ErrorNode node) {}

    @Override
    public void enterEveryRule(ParserRuleContext context) {}

    @Override
    public void exitEveryRule(ParserRuleContext context) {}
}
