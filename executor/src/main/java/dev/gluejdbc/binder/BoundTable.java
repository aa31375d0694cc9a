package dev.gluejdbc.binder;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.ColumnList;
import dev.gluejdbc.grammar.ExpressionSyntax;
import dev.gluejdbc.grammar.ExpressionSyntax.ColumnName;
import dev.gluejdbc.grammar.ExpressionSyntax.ColumnNumber;
import dev.gluejdbc.grammar.Name;
import dev.gluejdbc.grammar.Position;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Query;
import java.util.List;
import java.util.Set;

/** A part of a FROM clause. The plan may yield further columns, which no name reaches. */
record BoundTable(Plan plan, FromColumns columns) {
    static BoundTable of(List<String> table, Query query) {
        return new BoundTable(query.plan(), FromColumns.of(table, query.names(), query.columns()));
    }

    /** References to the columns that a star lists, but for the given ones. */
    List<ExpressionSyntax> columnsOtherThan(Set<Column> used, Position position) {
        ColumnList numbered = ColumnList.of(
                columns.numbered().stream().map(FromColumns.Entry::column).toList());
        return columns.star(List.of()).stream()
                .filter(entry -> !used.contains(entry.column()))
                .<ExpressionSyntax>map(entry -> entry.is(FromColumns.Trait.SHARED)
                        ? new ColumnName(new Name(List.of(entry.name()), position))
                        : new ColumnNumber(numbered.positionOf(entry.column()) + 1, position))
                .toList();
    }
}
