package dev.gluejdbc.binder;

import dev.gluejdbc.grammar.ExpressionSyntax;
import dev.gluejdbc.grammar.ExpressionSyntax.ColumnName;
import dev.gluejdbc.grammar.ExpressionSyntax.Star;
import dev.gluejdbc.grammar.QueryBody;
import dev.gluejdbc.grammar.QueryBody.Select;
import dev.gluejdbc.grammar.QueryBody.SelectItem;
import dev.gluejdbc.grammar.QueryBody.SetOperation;
import dev.gluejdbc.grammar.QuerySyntax;
import dev.gluejdbc.plan.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the ORDER BY of a set operation may call its columns: whatever any SELECT within it calls or computes. */
final class OperandLabels {
    private OperandLabels() {}

    /** Lists of labels, each in the order of the result's {@code names}. Names come before the texts of expressions. */
    static List<List<String>> of(SetOperation operation, List<Query> operands, List<String> names) {
        List<List<String>> labels = new ArrayList<>(List.of(names));
        if (!operation.byName()) {
            operands.forEach(operand -> labels.add(operand.names()));
        }
        for (boolean aliases : new boolean[] {true, false}) {
            for (int index = 0; index < operands.size(); index++) {
                List<String> own = operands.get(index).names();
                selectLists(operation.operands().get(index))
                        .filter(items -> items.size() == own.size()
                                && items.stream().noneMatch(item -> item.expression() instanceof Star))
                        .map(items -> items.stream()
                                .map(item ->
                                        item.alias().filter(alias -> aliases).orElseGet(() -> of(item.expression())))
                                .toList())
                        .forEach(texts -> labels.add(operation.byName() ? rearranged(texts, own, names) : texts));
            }
        }
        return labels;
    }

    static String of(ExpressionSyntax key) {
        return key instanceof ColumnName column ? column.name().last() : ExpressionLabel.of(key);
    }

    private static Stream<List<SelectItem>> selectLists(QueryBody body) {
        if (body instanceof QuerySyntax query) {
            return selectLists(query.body());
        }
        if (body instanceof SetOperation inner && !inner.byName()) {
            return inner.operands().stream().flatMap(OperandLabels::selectLists);
        }
        return body instanceof Select select ? Stream.of(select.items()) : Stream.empty();
    }

    private static List<String> rearranged(List<String> texts, List<String> from, List<String> to) {
        List<String> keys = from.stream().map(Names::key).toList();
        return to.stream()
                .map(name -> keys.indexOf(Names.key(name)))
                .map(index -> index < 0 ? "" : texts.get(index))
                .toList();
    }
}
