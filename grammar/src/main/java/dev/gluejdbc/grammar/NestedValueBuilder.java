package dev.gluejdbc.grammar;

import dev.gluejdbc.grammar.ExpressionSyntax.ArrayOf;
import dev.gluejdbc.grammar.ExpressionSyntax.ColumnName;
import dev.gluejdbc.grammar.ExpressionSyntax.FunctionCall;
import dev.gluejdbc.grammar.ExpressionSyntax.Lambda;
import dev.gluejdbc.grammar.ExpressionSyntax.NamedArgument;
import dev.gluejdbc.grammar.ExpressionSyntax.Relabeled;
import dev.gluejdbc.grammar.ExpressionSyntax.SliceOf;
import dev.gluejdbc.grammar.ExpressionSyntax.StringLiteral;
import dev.gluejdbc.grammar.ExpressionSyntax.Subscript;
import dev.gluejdbc.grammar.QueryBody.Select;
import dev.gluejdbc.grammar.QueryBody.SelectItem;
import dev.gluejdbc.grammar.generated.SqlGrammar.ExpressionContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.IndexContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.ListContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.MapContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.MapEntryContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.SliceEndContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.StructContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.StructEntryContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.SubscriptContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Builds the literals of lists, structs and maps, and their subscripts. */
final class NestedValueBuilder {
    private final ExpressionBuilder expressions;

    NestedValueBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    ExpressionSyntax list(ListContext list) {
        List<ExpressionSyntax> elements =
                list.expressionList() == null ? List.of() : expressions.build(list.expressionList());
        Position position = Tokens.position(list);
        if (list.FOR() != null) {
            if (elements.size() != 1) {
                throw SyntaxException.malformed(position, "a list comprehension has one expression before FOR.");
            }
            return comprehension(elements.get(0), list, position);
        }
        return list.ARRAY() != null
                ? new ArrayOf(elements, position)
                : FunctionCall.of("list_value", position, elements);
    }

    private ExpressionSyntax comprehension(ExpressionSyntax result, ListContext list, Position position) {
        List<String> parameters = Tokens.parameters(list.parameters());
        ExpressionSyntax source = expressions.build(list.source);
        Lambda transform = new Lambda(parameters, result, position);
        if (list.test == null) {
            return FunctionCall.of("list_apply", position, source, transform);
        }
        Lambda test = new Lambda(parameters, expressions.build(list.test), position);
        ExpressionSyntax inOnePass = inOnePass(source, test, result, position);
        return parameters.size() > 1
                ? inOnePass
                : new Relabeled(
                        FunctionCall.of(
                                "list_apply",
                                position,
                                FunctionCall.of("list_filter", position, source, test),
                                transform),
                        inOnePass,
                        position);
    }

    /** The test and the result both see an element's index in the whole list, but the test does not shield the result. */
    private static ExpressionSyntax inOnePass(
            ExpressionSyntax source, Lambda test, ExpressionSyntax result, Position position) {
        ExpressionSyntax pair = FunctionCall.of(
                "struct_pack",
                position,
                new NamedArgument("filter", test.body(), position),
                new NamedArgument("result", result, position));
        ExpressionSyntax pairs =
                FunctionCall.of("list_apply", position, source, new Lambda(test.parameters(), pair, position));
        return FunctionCall.of(
                "list_apply",
                position,
                FunctionCall.of("list_filter", position, pairs, memberOfElement("filter", position)),
                memberOfElement("result", position));
    }

    private static Lambda memberOfElement(String member, Position position) {
        ExpressionSyntax element = new ColumnName(new Name(List.of("elem"), position));
        return new Lambda(
                List.of("elem"),
                FunctionCall.of("struct_extract", position, element, new StringLiteral(member, position)),
                position);
    }

    ExpressionSyntax struct(StructContext struct) {
        List<ExpressionSyntax> members = new ArrayList<>();
        for (StructEntryContext entry : struct.structEntry()) {
            members.add(new NamedArgument(
                    Tokens.text(entry.getStart()), expressions.build(entry.expression()), Tokens.position(entry)));
        }
        return FunctionCall.of("struct_pack", Tokens.position(struct), List.copyOf(members));
    }

    ExpressionSyntax map(MapContext map) {
        List<ExpressionSyntax> keys = new ArrayList<>();
        List<ExpressionSyntax> values = new ArrayList<>();
        for (MapEntryContext entry : map.mapEntry()) {
            keys.add(expressions.build(entry.key));
            values.add(expressions.build(entry.value));
        }
        Position position = Tokens.position(map);
        return FunctionCall.of(
                "map",
                position,
                FunctionCall.of("list_value", position, List.copyOf(keys)),
                FunctionCall.of("list_value", position, List.copyOf(values)));
    }

    ExpressionSyntax subscript(SubscriptContext subscript) {
        ExpressionSyntax owner = expressions.build(subscript.operand());
        Position position = Tokens.position(subscript.OPEN_BRACKET());

        IndexContext index = subscript.index();
        SliceEndContext end = index.sliceEnd();
        if (end != null) {
            return new SliceOf(
                    owner,
                    expressions.optional(index.from),
                    expressions.optional(end.to),
                    expressions.optional(end.step),
                    position);
        }
        return index.step != null
                ? new SliceOf(owner, Optional.empty(), Optional.empty(), expressions.optional(index.step), position)
                : new Subscript(owner, expressions.build(index.from), position);
    }

    /** {@code SELECT unnest(list)}, which is what {@code ANY (list)} compares with. */
    QuerySyntax elementsOf(ExpressionContext list) {
        Position position = Tokens.position(list);
        return QuerySyntax.of(Select.of(
                List.of(SelectItem.of(FunctionCall.of("unnest", position, expressions.build(list)))),
                List.of(),
                position));
    }
}
