package dev.gluejdbc.binder;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.grammar.ExpressionSyntax;
import dev.gluejdbc.grammar.ExpressionSyntax.ColumnName;
import dev.gluejdbc.grammar.ExpressionSyntax.ColumnNumber;
import dev.gluejdbc.grammar.ExpressionSyntax.FunctionCall;
import dev.gluejdbc.grammar.Name;
import dev.gluejdbc.grammar.Position;
import dev.gluejdbc.grammar.QueryBody.GroupBy;
import dev.gluejdbc.grammar.QueryBody.Select;
import dev.gluejdbc.grammar.QueryBody.SelectItem;
import dev.gluejdbc.grammar.QueryBody.SetOperation;
import dev.gluejdbc.grammar.QueryBody.SetOperator;
import dev.gluejdbc.grammar.QuerySyntax.Direction;
import dev.gluejdbc.grammar.QuerySyntax.NamedQuery;
import dev.gluejdbc.grammar.QuerySyntax.NullOrder;
import dev.gluejdbc.grammar.QuerySyntax.OrderItem;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.Aggregate.Measure;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.type.SimpleType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** USING KEY: the columns that identify a row of a recursion, and the aggregates that give its other columns. */
final class RecursionKey {
    private final Environment environment;
    private final List<String> table;
    private final Position position;
    private final Query shape;
    private final Set<Column> keys = new LinkedHashSet<>();
    private final Map<Column, FunctionCall> aggregates = new HashMap<>();

    /** @param shape the recursion's columns and their names */
    RecursionKey(NamedQuery syntax, Environment environment, Query shape) {
        this.environment = environment;
        this.shape = shape;
        table = syntax.name().parts();
        position = syntax.name().position();
        syntax.key().forEach(this::add);
        if (hasAggregates() && (keys.isEmpty() || !Collections.disjoint(keys, aggregates.keySet()))) {
            throw invalid("USING KEY needs a column as its key, and no aggregate may replace that.", position);
        }
    }

    List<Column> columns() {
        return List.copyOf(keys);
    }

    boolean hasAggregates() {
        return !aggregates.isEmpty();
    }

    /** One row for each key. A column without an aggregate has its last value. */
    Query totals(Query rows) {
        return totalsOfNumbered(numbered(rows));
    }

    /** The totals that differ from what they were before the latest rows, which are the last of all. */
    Query changedTotals(Supplier<Query> all, Query latest) {
        Query rows = numbered(all.get());
        Aggregate total = count(all.get());
        Aggregate fresh = count(latest);
        Typing typing = environment.typing();
        Expression isOlder = typing.compare(
                Comparison.Operator.LESS_OR_EQUAL,
                rows.columns().get(shape.columns().size()),
                typing.call("-", List.of(total.output().get(0), fresh.output().get(0)), position),
                position);
        Plan older =
                new Join(Join.Kind.SEMI, rows.plan(), new Join(Join.Kind.INNER, total, fresh, Literal.TRUE), isOlder);
        return new SetOperationBinder(environment)
                .combine(
                        new SetOperation(SetOperator.EXCEPT, false, false, List.of(), position),
                        List.of(totals(all.get()), totalsOfNumbered(new Query(older, rows.columns(), rows.names()))),
                        List.of());
    }

    private void add(SelectItem item) {
        Position place = item.expression().position();
        if (item.expression() instanceof ColumnName column && item.alias().isEmpty()) {
            keys.add(find(column.name()));
            return;
        }
        if (!(item.expression() instanceof FunctionCall call)
                || !environment.typing().isAggregate(call.name())) {
            throw invalid("USING KEY takes the names of columns, and calls of aggregates.", place);
        }
        Name target = item.alias()
                .map(alias -> new Name(List.of(alias), place))
                .or(() -> call.arguments().stream()
                        .limit(1)
                        .filter(ColumnName.class::isInstance)
                        .map(first -> ((ColumnName) first).name())
                        .findFirst())
                .orElseThrow(() -> invalid("Name the column that this aggregate gives, with AS.", place));
        if (aggregates.put(find(target), call) != null) {
            throw invalid("Two aggregates give the column \"%s\". Name another with AS.".formatted(target), place);
        }
    }

    private Column find(Name name) {
        Block block = new Block(BoundTable.of(table, shape).columns());
        return block.from()
                .find(name)
                .orElseThrow(() -> new Scope(environment, block, Clause.FROM).unknown(name))
                .column();
    }

    /** Adds a last column that no name reaches. */
    private Query numbered(Query rows) {
        Column number = environment.columns().create("row_number", SimpleType.BIGINT);
        return new Query(
                Window.numbering(rows.plan(), List.of(), number),
                Stream.concat(rows.columns().stream(), Stream.of(number)).toList(),
                Stream.concat(rows.names().stream(), Stream.of("")).toList());
    }

    private Query totalsOfNumbered(Query rows) {
        List<OrderItem> arrival = List.of(
                new OrderItem(new ColumnNumber(rows.columns().size(), position), Direction.ASC, NullOrder.LAST));
        List<SelectItem> items = new ArrayList<>();
        List<ExpressionSyntax> groups = new ArrayList<>();
        for (Column column : shape.columns()) {
            ExpressionSyntax value = new ColumnNumber(items.size() + 1, position);
            if (keys.contains(column)) {
                groups.add(value);
            } else {
                FunctionCall call = aggregates.getOrDefault(column, FunctionCall.of("last", position, value));
                value = call.distinct() || !call.orderBy().isEmpty() ? call : call.orderedBy(arrival);
            }
            items.add(SelectItem.of(value));
        }
        Query totals = new SelectBinder(environment, BoundTable.of(table, rows))
                .bind(Select.of(items, List.of(), position).groupedBy(GroupBy.of(groups)), List.of());
        return new Query(totals.plan(), totals.columns(), shape.names());
    }

    private Aggregate count(Query rows) {
        return new Aggregate(
                rows.plan(),
                List.of(),
                List.of(new Measure(
                        environment.columns().create("count", SimpleType.BIGINT),
                        environment.typing().aggregate("count_star", List.of(), position),
                        List.of(),
                        false,
                        Optional.empty())));
    }

    private static QueryException invalid(String message, Position place) {
        return Errors.at(place, SqlState.INVALID_DEFINITION, message);
    }
}
