package dev.gluejdbc.grammar;

import dev.gluejdbc.grammar.ExpressionSyntax.ArraySubquery;
import dev.gluejdbc.grammar.ExpressionSyntax.Between;
import dev.gluejdbc.grammar.ExpressionSyntax.BooleanLiteral;
import dev.gluejdbc.grammar.ExpressionSyntax.CaseWhen;
import dev.gluejdbc.grammar.ExpressionSyntax.ColumnName;
import dev.gluejdbc.grammar.ExpressionSyntax.ColumnNumber;
import dev.gluejdbc.grammar.ExpressionSyntax.Compare;
import dev.gluejdbc.grammar.ExpressionSyntax.Connective;
import dev.gluejdbc.grammar.ExpressionSyntax.Conversion;
import dev.gluejdbc.grammar.ExpressionSyntax.Exists;
import dev.gluejdbc.grammar.ExpressionSyntax.FunctionCall;
import dev.gluejdbc.grammar.ExpressionSyntax.InValues;
import dev.gluejdbc.grammar.ExpressionSyntax.Lambda;
import dev.gluejdbc.grammar.ExpressionSyntax.Like;
import dev.gluejdbc.grammar.ExpressionSyntax.Logical;
import dev.gluejdbc.grammar.ExpressionSyntax.MemberOf;
import dev.gluejdbc.grammar.ExpressionSyntax.Negation;
import dev.gluejdbc.grammar.ExpressionSyntax.NullLiteral;
import dev.gluejdbc.grammar.ExpressionSyntax.NullTest;
import dev.gluejdbc.grammar.ExpressionSyntax.NumberLiteral;
import dev.gluejdbc.grammar.ExpressionSyntax.Operation;
import dev.gluejdbc.grammar.ExpressionSyntax.Parameter;
import dev.gluejdbc.grammar.ExpressionSyntax.Quantified;
import dev.gluejdbc.grammar.ExpressionSyntax.Relationship;
import dev.gluejdbc.grammar.ExpressionSyntax.ScalarSubquery;
import dev.gluejdbc.grammar.ExpressionSyntax.Star;
import dev.gluejdbc.grammar.ExpressionSyntax.StringLiteral;
import dev.gluejdbc.grammar.ExpressionSyntax.When;
import dev.gluejdbc.grammar.QuerySyntax.Direction;
import dev.gluejdbc.grammar.QuerySyntax.NullOrder;
import dev.gluejdbc.grammar.QuerySyntax.OrderItem;
import dev.gluejdbc.grammar.generated.SqlGrammar.AllColumnsContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.ArgumentsContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.ArraySubqueryContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.AtTimeZoneContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.BetweenContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.BooleanContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.CaseContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.CastContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.ColumnContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.ColumnNumberContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.ColumnsContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.ComparisonContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.DistinctFromContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.EscapeContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.ExistsContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.ExpressionContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.ExpressionListContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.FactorialContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.FunctionContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.InContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.InfixContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.IntervalContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.LambdaContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.LikeContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.ListContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.LogicalContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.MapContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.MatcherContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.MemberContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.NotContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.NullContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.NullTestContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.NumberContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.OperandContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.OrderByContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.ParameterContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.ParenthesizedContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.PlainContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.PostfixCastContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.PrefixContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.QuantifiedContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.StringContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.StructContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.SubqueryContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.SubscriptContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.TruthTestContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.TypedLiteralContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.WhenContext;
import dev.gluejdbc.grammar.generated.SqlGrammarBaseVisitor;
import dev.gluejdbc.grammar.generated.SqlLexer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds the syntax of expressions. */
final class ExpressionBuilder extends SqlGrammarBaseVisitor<ExpressionSyntax> {
    private final QueryBuilder queries;
    private final Nesting nesting;
    private final CallBuilder calls = new CallBuilder(this);
    private final NestedValueBuilder nested = new NestedValueBuilder(this);

    ExpressionBuilder(QueryBuilder queries, Nesting nesting) {
        this.queries = queries;
        this.nesting = nesting;
    }

    ExpressionSyntax build(ExpressionContext expression) {
        return descend(expression instanceof PlainContext plain ? plain.operand() : expression);
    }

    ExpressionSyntax build(OperandContext operand) {
        return descend(operand);
    }

    List<ExpressionSyntax> build(ExpressionListContext list) {
        List<ExpressionSyntax> expressions = new ArrayList<>();
        for (ExpressionContext expression : list.expression()) {
            expressions.add(build(expression));
        }
        return List.copyOf(expressions);
    }

    Optional<ExpressionSyntax> optional(@Nullable ExpressionContext expression) {
        return expression == null ? Optional.empty() : Optional.of(build(expression));
    }

    List<OrderItem> order(OrderByContext clause) {
        return clause.orderItem().stream()
                .map(item -> new OrderItem(
                        item.expression() != null ? build(item.expression()) : Star.plain(Tokens.position(item)),
                        item.DESC() != null
                                ? Direction.DESC
                                : item.ASC() != null ? Direction.ASC : Direction.UNSPECIFIED,
                        item.FIRST() != null
                                ? NullOrder.FIRST
                                : item.LAST() != null ? NullOrder.LAST : NullOrder.UNSPECIFIED))
                .toList();
    }

    StarBuilder stars() {
        return new StarBuilder(this);
    }

    WindowBuilder windows() {
        return queries.windows();
    }

    private ExpressionSyntax descend(ParserRuleContext context) {
        nesting.enter(context);
        ExpressionSyntax expression = context.accept(this);
        nesting.leave();
        return expression;
    }

    @Override
    public ExpressionSyntax visitNot(NotContext context) {
        return new Negation(build(context.expression()), Tokens.position(context));
    }

    /** A run of one connective leans left in the parse tree. A loop flattens it, so that its length costs no stack. */
    @Override
    public ExpressionSyntax visitLogical(LogicalContext last) {
        Deque<ExpressionSyntax> terms = new ArrayDeque<>();
        ExpressionContext rest = last;
        while (rest instanceof LogicalContext link && link.operator.getType() == last.operator.getType()) {
            terms.addFirst(build(link.expression(1)));
            rest = link.expression(0);
        }
        terms.addFirst(build(rest));
        Connective connective = Tokens.constant(Connective.class, last.operator);
        return new Logical(
                connective,
                terms.stream()
                        .flatMap(term -> term instanceof Logical inner && inner.connective() == connective
                                ? inner.terms().stream()
                                : Stream.of(term))
                        .toList(),
                Tokens.position(last.operator));
    }

    @Override
    public ExpressionSyntax visitLambda(LambdaContext context) {
        return new Lambda(
                Tokens.parameters(context.parameters()), build(context.expression()), Tokens.position(context));
    }

    @Override
    public ExpressionSyntax visitColumns(ColumnsContext context) {
        return stars().columns(context);
    }

    @Override
    public ExpressionSyntax visitAllColumns(AllColumnsContext context) {
        return stars().star(List.of(), context.star(), Tokens.position(context));
    }

    @Override
    public ExpressionSyntax visitColumnNumber(ColumnNumberContext context) {
        return new ColumnNumber(Tokens.wholeNumber(context.getStop(), "a column's number"), Tokens.position(context));
    }

    @Override
    public ExpressionSyntax visitArraySubquery(ArraySubqueryContext context) {
        return new ArraySubquery(queries.query(context.query()), Tokens.position(context));
    }

    @Override
    public ExpressionSyntax visitFactorial(FactorialContext context) {
        return FunctionCall.of("factorial", operatorPosition(context), build(context.operand()));
    }

    @Override
    public ExpressionSyntax visitNumber(NumberContext context) {
        return new NumberLiteral(Tokens.text(context), Tokens.position(context));
    }

    @Override
    public ExpressionSyntax visitString(StringContext context) {
        return string(context.getStart());
    }

    @Override
    public ExpressionSyntax visitBoolean(BooleanContext context) {
        return new BooleanLiteral(context.TRUE() != null, Tokens.position(context));
    }

    @Override
    public ExpressionSyntax visitNull(NullContext context) {
        return new NullLiteral(Tokens.position(context));
    }

    @Override
    public ExpressionSyntax visitParameter(ParameterContext context) {
        return new Parameter(((ParameterToken) context.getStart()).number(), Tokens.position(context));
    }

    @Override
    public ExpressionSyntax visitInterval(IntervalContext context) {
        Position position = Tokens.position(context);
        ExpressionSyntax amount = context.expression() != null
                ? build(context.expression())
                : context.STRING() != null
                        ? string(context.amount)
                        : new NumberLiteral(context.amount.getText(), position);
        return CallBuilder.interval(amount, context.TIME_UNIT().getText(), position);
    }

    @Override
    public ExpressionSyntax visitTypedLiteral(TypedLiteralContext context) {
        return typedLiteral(
                TypeBuilder.name(context.typeName(), context.timeZone()), context.getStop(), Tokens.position(context));
    }

    static ExpressionSyntax typedLiteral(String type, Token text, Position position) {
        // The lexer splits N'text', X'00' and B'01' into a word and a string.
        if (type.equalsIgnoreCase("b")) {
            throw SyntaxException.unsupported(position, "A string of bits");
        }
        if (type.equalsIgnoreCase("x")) {
            return FunctionCall.of("unhex", position, string(text));
        }
        return cast(string(text), type.equalsIgnoreCase("n") ? "VARCHAR" : type, position);
    }

    @Override
    public ExpressionSyntax visitCast(CastContext context) {
        return new Conversion(
                build(context.expression()),
                TypeBuilder.build(context.type()),
                context.TRY_CAST() != null,
                Tokens.position(context));
    }

    @Override
    public ExpressionSyntax visitPostfixCast(PostfixCastContext context) {
        return new Conversion(
                build(context.operand()), TypeBuilder.build(context.type()), false, operatorPosition(context));
    }

    @Override
    public ExpressionSyntax visitCase(CaseContext context) {
        Position position = Tokens.position(context);
        List<When> branches = new ArrayList<>();
        for (WhenContext when : context.when()) {
            branches.add(new When(build(when.condition), build(when.result)));
        }
        return new CaseWhen(
                optional(context.subject),
                List.copyOf(branches),
                optional(context.otherwise).orElse(new NullLiteral(position)),
                position);
    }

    @Override
    public ExpressionSyntax visitExists(ExistsContext context) {
        return new Exists(queries.query(context.query()), Tokens.position(context));
    }

    @Override
    public ExpressionSyntax visitSubquery(SubqueryContext context) {
        return new ScalarSubquery(queries.query(context.query()), Tokens.position(context));
    }

    @Override
    public ExpressionSyntax visitFunction(FunctionContext context) {
        if (context.STRING() == null) {
            return calls.build(context.functionName().getStart(), null, context.call());
        }
        // What looked like a call is the type of a literal, as in DECIMAL(4, 1) '1.5'.
        Position position = Tokens.position(context);
        List<Integer> sizes =
                Optional.ofNullable(context.call().arguments())
                        .map(ArgumentsContext::argument)
                        .orElse(List.of())
                        .stream()
                        .map(size -> Tokens.wholeNumber(size.getStop(), "a type's size"))
                        .toList();
        return new Conversion(
                string(context.getStop()),
                new TypeSyntax(Tokens.text(context.functionName()), sizes, List.of(), position),
                false,
                position);
    }

    @Override
    public ExpressionSyntax visitColumn(ColumnContext context) {
        return new ColumnName(Tokens.simpleName(context));
    }

    @Override
    public ExpressionSyntax visitMember(MemberContext context) {
        ExpressionSyntax owner = build(context.operand());
        if (context.star() != null) {
            return stars().qualified(owner, context.star());
        }
        if (context.call() != null) {
            return calls.build(context.label().getStart(), owner, context.call());
        }
        if (!(owner instanceof ColumnName column) || context.operand() instanceof ParenthesizedContext) {
            return new MemberOf(owner, Tokens.text(context.label()), operatorPosition(context));
        }
        List<String> parts = Stream.concat(column.name().parts().stream(), Stream.of(Tokens.text(context.label())))
                .toList();
        return new ColumnName(new Name(parts, column.position()));
    }

    @Override
    public ExpressionSyntax visitParenthesized(ParenthesizedContext context) {
        if (context.expressionList() == null) {
            return FunctionCall.of("row", Tokens.position(context));
        }
        if (context.expressionList().getChildCount() > 1) {
            return FunctionCall.of("row", Tokens.position(context), build(context.expressionList()));
        }
        return build(context.expressionList().expression(0));
    }

    @Override
    public ExpressionSyntax visitList(ListContext context) {
        return nested.list(context);
    }

    @Override
    public ExpressionSyntax visitStruct(StructContext context) {
        return nested.struct(context);
    }

    @Override
    public ExpressionSyntax visitMap(MapContext context) {
        return nested.map(context);
    }

    @Override
    public ExpressionSyntax visitSubscript(SubscriptContext context) {
        return nested.subscript(context);
    }

    /** A minus sign joins its number, so that the least value of each integer type has that type. */
    @Override
    public ExpressionSyntax visitPrefix(PrefixContext context) {
        ExpressionSyntax operand = build(context.operand());
        Position position = Tokens.position(context);
        if (context.MINUS() != null && operand instanceof NumberLiteral number) {
            String text = number.text();
            return new NumberLiteral(text.startsWith("-") ? text.substring(1) : "-" + text, position);
        }
        return new Operation(context.operator.getText(), List.of(operand), position);
    }

    @Override
    public ExpressionSyntax visitInfix(InfixContext context) {
        return infix(build(context.operand(0)), context);
    }

    ExpressionSyntax infix(ExpressionSyntax left, InfixContext context) {
        ExpressionSyntax right = build(context.operand(1));
        String symbol = context.operator.getText();
        Position position = Tokens.position(context.operator);
        return switch (context.operator.getType()) {
            case SqlLexer.TILDE, SqlLexer.REGEX_OPERATOR ->
                negateIf(
                        symbol.startsWith("!"),
                        symbol.endsWith("*")
                                ? FunctionCall.of(
                                        "regexp_matches", position, left, right, new StringLiteral("i", position))
                                : FunctionCall.of("regexp_matches", position, left, right));
            case SqlLexer.LIKE_OPERATOR ->
                new Like(left, right, Optional.empty(), symbol.endsWith("*"), symbol.startsWith("!"), position);
            default ->
                symbol.equals("||")
                                && context.operand(0) instanceof InfixContext
                                && left instanceof Operation arrow
                                && arrow.symbol().equals("->")
                        ? withLongerPath(arrow, right, position)
                        : new Operation(symbol, List.of(left, right), position);
        };
    }

    /** {@code json -> '$.' || key} joins the path. A looser arrow in the grammar would break {@code json -> 'a' ->> 'b'}. */
    private static Operation withLongerPath(Operation arrow, ExpressionSyntax ending, Position position) {
        Operation path = new Operation("||", List.of(arrow.operands().get(1), ending), position);
        return new Operation(arrow.symbol(), List.of(arrow.operands().get(0), path), arrow.position());
    }

    @Override
    public ExpressionSyntax visitAtTimeZone(AtTimeZoneContext context) {
        return FunctionCall.of(
                "timezone", operatorPosition(context), build(context.operand(1)), build(context.operand(0)));
    }

    @Override
    public ExpressionSyntax visitEscape(EscapeContext context) {
        throw SyntaxException.malformed(
                operatorPosition(context), "ESCAPE belongs after the pattern of LIKE or ILIKE.");
    }

    @Override
    public ExpressionSyntax visitLike(LikeContext context) {
        return match(build(context.operand(0)), context);
    }

    ExpressionSyntax match(ExpressionSyntax input, LikeContext context) {
        MatcherContext matcher = context.matcher();
        OperandContext pattern = context.operand(1);
        boolean negated = context.NOT() != null;
        Position position = Tokens.position(negated ? context.NOT().getSymbol() : matcher.getStart());
        if (matcher.SIMILAR() != null) {
            return negateIf(negated, FunctionCall.of("regexp_full_match", position, input, build(pattern)));
        }
        if (matcher.GLOB() != null) {
            return negateIf(negated, new Operation("~~~", List.of(input, build(pattern)), position));
        }
        boolean ignoresCase = matcher.ILIKE() != null;
        return pattern instanceof EscapeContext escaped
                ? new Like(
                        input,
                        build(escaped.operand(0)),
                        Optional.of(build(escaped.operand(1))),
                        ignoresCase,
                        negated,
                        position)
                : new Like(input, build(pattern), Optional.empty(), ignoresCase, negated, position);
    }

    @Override
    public ExpressionSyntax visitBetween(BetweenContext context) {
        return negateIf(
                context.NOT() != null,
                new Between(
                        build(context.operand(0)),
                        build(context.operand(1)),
                        build(context.operand(2)),
                        operatorPosition(context)));
    }

    @Override
    public ExpressionSyntax visitIn(InContext context) {
        // A cast after the parentheses is of the answer, unless it makes a list.
        if (context.operand(1) instanceof PostfixCastContext cast
                && cast.type().dimension().isEmpty()
                && (cast.operand() instanceof SubqueryContext || cast.operand() instanceof ParenthesizedContext)) {
            return new Conversion(
                    in(context, cast.operand()), TypeBuilder.build(cast.type()), false, operatorPosition(cast));
        }
        return in(context, context.operand(1));
    }

    private ExpressionSyntax in(InContext context, OperandContext right) {
        ExpressionSyntax input = build(context.operand(0));
        Position position = operatorPosition(context);
        ExpressionSyntax test;
        if (right instanceof SubqueryContext subquery) {
            test = new Quantified(input, Relationship.EQUAL, false, queries.query(subquery.query()), position);
        } else if (right instanceof ParenthesizedContext list) {
            test = list.expressionList() == null
                    ? FunctionCall.of("contains", position, FunctionCall.of("list_value", position), input)
                    : new InValues(input, build(list.expressionList()), position);
        } else {
            test = FunctionCall.of("contains", position, build(right), input);
        }
        return negateIf(context.NOT() != null, test);
    }

    @Override
    public ExpressionSyntax visitQuantified(QuantifiedContext context) {
        return new Quantified(
                build(context.operand()),
                Tokens.constant(Relationship.class, context.comparator().getStart()),
                context.ALL() != null,
                context.query() != null ? queries.query(context.query()) : nested.elementsOf(context.expression()),
                Tokens.position(context.comparator()));
    }

    @Override
    public ExpressionSyntax visitComparison(ComparisonContext context) {
        Position position = Tokens.position(context.comparator());
        if (context.operand(0) instanceof ComparisonContext) {
            throw SyntaxException.malformed(position, "comparisons cannot be chained. Join them with AND.");
        }
        return new Compare(
                Tokens.constant(Relationship.class, context.comparator().getStart()),
                build(context.operand(0)),
                negateIf(context.NOT() != null, build(context.operand(1))),
                position);
    }

    @Override
    public ExpressionSyntax visitDistinctFrom(DistinctFromContext context) {
        return new Compare(
                context.NOT() != null ? Relationship.NOT_DISTINCT : Relationship.DISTINCT,
                build(context.operand(0)),
                build(context.operand(1)),
                operatorPosition(context));
    }

    @Override
    public ExpressionSyntax visitNullTest(NullTestContext context) {
        return new NullTest(
                build(context.operand()),
                context.NOT() != null || context.NOTNULL() != null,
                operatorPosition(context));
    }

    @Override
    public ExpressionSyntax visitTruthTest(TruthTestContext context) {
        Position position = operatorPosition(context);
        return new Compare(
                context.NOT() != null ? Relationship.DISTINCT : Relationship.NOT_DISTINCT,
                cast(build(context.operand()), "BOOLEAN", position),
                new BooleanLiteral(context.TRUE() != null, position),
                position);
    }

    static ExpressionSyntax cast(ExpressionSyntax input, String type, Position position) {
        return new Conversion(input, new TypeSyntax(type, List.of(), List.of(), position), false, position);
    }

    static StringLiteral string(Token token) {
        return new StringLiteral(Tokens.text(token), Tokens.position(token));
    }

    private static ExpressionSyntax negateIf(boolean negated, ExpressionSyntax test) {
        return negated ? new Negation(test, test.position()) : test;
    }

    /** The first token after the left operand. */
    private static Position operatorPosition(OperandContext operation) {
        return Tokens.position(operation.getChild(TerminalNode.class, 0));
    }
}
