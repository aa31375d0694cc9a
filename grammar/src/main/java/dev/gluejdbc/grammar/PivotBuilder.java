package dev.gluejdbc.grammar;

import dev.gluejdbc.grammar.ExpressionSyntax.ColumnName;
import dev.gluejdbc.grammar.ExpressionSyntax.FunctionCall;
import dev.gluejdbc.grammar.QueryBody.SelectItem;
import dev.gluejdbc.grammar.TableSyntax.PivotColumn;
import dev.gluejdbc.grammar.TableSyntax.PivotTable;
import dev.gluejdbc.grammar.TableSyntax.UnpivotTable;
import dev.gluejdbc.grammar.generated.SqlGrammar.ExpressionListContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.InContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.ListedPivotContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.ParenthesizedContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.PivotBodyContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.PivotColumnContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.PivotContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.PlainContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.SubqueryContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.UnpivotBodyContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.UnpivotContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.UnpivotNamesContext;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds PIVOT and UNPIVOT. The statement and the standard's clause give the same syntax. */
record PivotBuilder(QueryBuilder queries) {
    TableSyntax pivot(TableSyntax source, PivotBodyContext pivot) {
        return new PivotTable(
                source,
                pivot.pivotColumn().stream().map(this::column).toList(),
                pivot.selectList() == null ? List.of() : queries.items(pivot.selectList()),
                groups(pivot.expressionList()),
                Tokens.position(pivot));
    }

    TableSyntax pivot(TableSyntax source, PivotContext pivot) {
        List<PivotColumn> columns =
                pivot.listedPivot().stream().map(this::listed).toList();
        return new PivotTable(
                source,
                columns,
                queries.items(pivot.selectList()),
                groups(pivot.expressionList()),
                Tokens.position(pivot));
    }

    TableSyntax unpivot(TableSyntax source, UnpivotBodyContext unpivot) {
        boolean named = unpivot.INTO() != null;
        return new UnpivotTable(
                source,
                queries.items(unpivot.selectList()),
                named ? Tokens.text(unpivot.unpivotName()) : "name",
                named ? names(unpivot.unpivotNames()) : List.of("value"),
                false,
                Tokens.position(unpivot));
    }

    TableSyntax unpivot(TableSyntax source, UnpivotContext unpivot) {
        List<String> labels = names(unpivot.unpivotNames(1));
        if (labels.size() > 1) {
            throw SyntaxException.malformed(Tokens.position(unpivot.FOR()), "UNPIVOT takes one name after FOR.");
        }
        return new UnpivotTable(
                source,
                queries.items(unpivot.selectList()),
                labels.get(0),
                names(unpivot.unpivotNames(0)),
                unpivot.INCLUDE() != null,
                Tokens.position(unpivot));
    }

    private static List<String> names(UnpivotNamesContext list) {
        return list.unpivotName().stream().map(Tokens::text).toList();
    }

    private List<ExpressionSyntax> groups(@Nullable ExpressionListContext list) {
        return list == null ? List.of() : queries.expressions().build(list);
    }

    private PivotColumn column(PivotColumnContext column) {
        if (column.listedPivot() != null) {
            return listed(column.listedPivot());
        }
        ExpressionBuilder expressions = queries.expressions();
        if (column.expression() instanceof PlainContext plain
                && plain.operand() instanceof InContext in
                && in.NOT() == null) {
            ExpressionSyntax key = expressions.build(in.operand(0));
            if (in.operand(1) instanceof SubqueryContext subquery) {
                return new PivotColumn(key, List.of(), Optional.of(queries.query(subquery.query())));
            }
            if (in.operand(1) instanceof ParenthesizedContext list && list.expressionList() != null) {
                return new PivotColumn(
                        key,
                        expressions.build(list.expressionList()).stream()
                                .map(SelectItem::of)
                                .toList(),
                        Optional.empty());
            }
        }
        return new PivotColumn(expressions.build(column.expression()), List.of(), Optional.empty());
    }

    private PivotColumn listed(ListedPivotContext column) {
        return new PivotColumn(key(column), queries.items(column.selectList()), Optional.empty());
    }

    private ExpressionSyntax key(ListedPivotContext column) {
        if (column.call() != null) {
            return new CallBuilder(queries.expressions()).build(column.getStart(), null, column.call());
        }
        return column.name() != null
                ? new ColumnName(Tokens.name(column.name()))
                : FunctionCall.of(
                        "row",
                        Tokens.position(column),
                        column.columnList().quotableName().stream()
                                .<ExpressionSyntax>map(word -> new ColumnName(Tokens.simpleName(word)))
                                .toList());
    }
}
