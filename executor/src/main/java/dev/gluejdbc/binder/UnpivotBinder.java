package dev.gluejdbc.binder;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.IsNull;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.expression.Not;
import dev.gluejdbc.grammar.ExpressionSyntax;
import dev.gluejdbc.grammar.ExpressionSyntax.ColumnName;
import dev.gluejdbc.grammar.ExpressionSyntax.Columns;
import dev.gluejdbc.grammar.ExpressionSyntax.Star;
import dev.gluejdbc.grammar.ExpressionSyntax.StringLiteral;
import dev.gluejdbc.grammar.Name;
import dev.gluejdbc.grammar.Position;
import dev.gluejdbc.grammar.QueryBody.SelectItem;
import dev.gluejdbc.grammar.TableSyntax.UnpivotTable;
import dev.gluejdbc.plan.Filter;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.plan.Unnest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Binds UNPIVOT as an unnest of a list of labels beside lists of values. */
final class UnpivotBinder {
    private final Environment environment;
    private final UnpivotTable syntax;
    private final Position position;
    private final BoundTable source;
    private final Block block;
    private final Map<Column, List<FromColumns.Entry>> listed;
    private final List<Expression> labels = new ArrayList<>();
    private final List<List<Expression>> rows = new ArrayList<>();

    UnpivotBinder(Environment environment, UnpivotTable syntax) {
        this.environment = environment;
        this.syntax = syntax;
        position = syntax.position();
        source = new TableBinder(environment).bind(syntax.source());
        block = new Block(source.columns());
        listed = source.columns().star(List.of()).stream().collect(Collectors.groupingBy(FromColumns.Entry::column));
    }

    Query bind() {
        syntax.columns().forEach(this::add);
        List<Unnest.Item> items = new ArrayList<>(List.of(unnested(syntax.labelName(), labels)));
        for (String name : syntax.valueNames()) {
            int index = items.size() - 1;
            items.add(unnested(name, rows.stream().map(row -> row.get(index)).toList()));
        }
        List<Expression> lists = items.stream().map(Unnest.Item::list).toList();
        Unnest unnest = new Unnest(
                block.deferred().attach(source.plan(), lists), items, Optional.empty(), /* keepsEmpty= */ false);
        List<Not> present = items.stream()
                .skip(1)
                .map(item -> new Not(new IsNull(item.element())))
                .toList();
        Set<Column> used = lists.stream()
                .flatMap(list -> block.deferred().sources(list).stream())
                .collect(Collectors.toSet());
        List<FromColumns.Entry> kept = source.columns().star(List.of()).stream()
                .filter(entry -> !used.contains(entry.column()))
                .toList();
        return new Query(
                syntax.keepsNulls() ? unnest : new Filter(unnest, And.of(present)),
                Stream.concat(kept.stream().map(FromColumns.Entry::column), unnest.added().stream())
                        .toList(),
                Stream.concat(
                                kept.stream().map(FromColumns.Entry::name),
                                unnest.added().stream().map(Column::name))
                        .toList());
    }

    private void add(SelectItem item) {
        Scope scope = new Scope(environment, block, Clause.FROM);
        ExpressionSyntax written = item.expression() instanceof Star star
                ? new Columns(star, Optional.empty(), position)
                : item.expression();
        List<ExpressionSyntax> parts = PivotBinder.partsOf(written).stream()
                .map(part -> part instanceof StringLiteral name
                        ? new ColumnName(new Name(List.of(name.value()), name.position()))
                        : part)
                .toList();
        if (parts.size() > 1) {
            addRow(new ExpressionBinder(scope).bindAll(parts), item.alias(), written.position());
            return;
        }
        for (ColumnsExpansion.Result result :
                ColumnsExpansion.bindEach(scope, parts.isEmpty() ? written : parts.get(0))) {
            addRow(
                    List.of(result.value()),
                    item.alias().map(alias -> result.fillIn(alias, environment.typing(), position)),
                    written.position());
        }
    }

    private void addRow(List<Expression> row, Optional<String> alias, Position place) {
        if (row.size() != syntax.valueNames().size()) {
            throw Errors.at(
                    place,
                    SqlState.SYNTAX_ERROR,
                    "UNPIVOT needs %d columns here, one for each name after VALUE."
                            .formatted(syntax.valueNames().size()));
        }
        String label = row.stream().map(value -> nameOf(value, place)).collect(Collectors.joining("_"));
        labels.add(Literal.of(alias.orElse(label)));
        rows.add(row);
    }

    private String nameOf(Expression value, Position place) {
        List<String> names = block.deferred().sources(value).stream()
                .flatMap(column -> listed.getOrDefault(column, List.of()).stream())
                .map(FromColumns.Entry::name)
                .toList();
        if (names.size() != 1) {
            throw Errors.at(place, SqlState.SYNTAX_ERROR, "Each expression of UNPIVOT must read exactly one column.");
        }
        return names.get(0);
    }

    private Unnest.Item unnested(String name, List<Expression> values) {
        List<Expression> unified = environment.typing().unify(values, "UNPIVOT", position);
        return new Unnest.Item(
                environment.columns().create(name, unified.get(0).type()),
                environment.typing().call("list_value", unified, position));
    }
}
