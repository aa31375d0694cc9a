package dev.gluejdbc.grammar;

import dev.gluejdbc.grammar.ExpressionSyntax.ColumnName;
import dev.gluejdbc.grammar.ExpressionSyntax.Columns;
import dev.gluejdbc.grammar.ExpressionSyntax.Lambda;
import dev.gluejdbc.grammar.ExpressionSyntax.Renaming;
import dev.gluejdbc.grammar.ExpressionSyntax.Replacement;
import dev.gluejdbc.grammar.ExpressionSyntax.Star;
import dev.gluejdbc.grammar.ExpressionSyntax.Unpacked;
import dev.gluejdbc.grammar.generated.SqlGrammar.AllColumnsContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.ColumnsContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.ExpressionContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.InfixContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.LikeContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.MemberContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.OperandContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.PlainContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.StarContext;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Builds {@code *} and COLUMNS. */
record StarBuilder(ExpressionBuilder expressions) {
    /** A select list's item. There alone, {@code * LIKE p} is {@code COLUMNS(lambda name: name LIKE p)}. */
    ExpressionSyntax item(ExpressionContext item) {
        OperandContext operand = item instanceof PlainContext plain ? plain.operand() : null;
        if (operand instanceof LikeContext like && isStar(like.operand(0))) {
            Star star = (Star) expressions.build(like.operand(0));
            // DuckDB makes this COLUMNS(pattern), which matches anywhere in a name and has groups.
            return like.matcher().SIMILAR() != null && like.NOT() == null && star.isUnmodified()
                    ? new Columns(star, Optional.of(expressions.build(like.operand(1))), star.position())
                    : filtered(star, name -> expressions.match(name, like));
        }
        if (operand instanceof InfixContext infix
                && isStar(infix.operand(0))
                && infix.operator.getText().contains("~")) {
            return filtered((Star) expressions.build(infix.operand(0)), name -> expressions.infix(name, infix));
        }
        return expressions.build(item);
    }

    private static boolean isStar(OperandContext operand) {
        return operand instanceof AllColumnsContext
                || (operand instanceof MemberContext member && member.star() != null);
    }

    private static Columns filtered(Star star, UnaryOperator<ExpressionSyntax> test) {
        Position position = star.position();
        ExpressionSyntax name = new ColumnName(new Name(List.of("name"), position));
        return new Columns(star, Optional.of(new Lambda(List.of("name"), test.apply(name), position)), position);
    }

    ExpressionSyntax columns(ColumnsContext context) {
        Position position = Tokens.position(context);
        ExpressionSyntax selector = expressions.build(context.expression());
        Columns columns = selector instanceof Star star
                ? new Columns(star, Optional.empty(), position)
                : new Columns(Star.plain(position), Optional.of(selector), position);
        return context.STAR() != null ? new Unpacked(columns, position) : columns;
    }

    Star qualified(ExpressionSyntax owner, StarContext star) {
        if (owner instanceof ColumnName qualifier) {
            return star(qualifier.name().parts(), star, owner.position());
        }
        throw SyntaxException.malformed(
                Tokens.position(star), "a star can follow only a name. For an expression's fields, use unnest.");
    }

    Star star(List<String> qualifier, StarContext star, Position position) {
        return new Star(
                qualifier,
                star.name().stream().map(Tokens::name).toList(),
                star.replacement().stream()
                        .map(replacement -> new Replacement(
                                Tokens.simpleName(replacement.identifier()),
                                expressions.build(replacement.expression())))
                        .toList(),
                star.renaming().stream()
                        .map(renaming -> new Renaming(Tokens.name(renaming.name()), Tokens.text(renaming.identifier())))
                        .toList(),
                position);
    }
}
