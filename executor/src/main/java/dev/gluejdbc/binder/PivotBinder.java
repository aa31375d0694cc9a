package dev.gluejdbc.binder;

import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.grammar.ExpressionSyntax;
import dev.gluejdbc.grammar.ExpressionSyntax.ColumnName;
import dev.gluejdbc.grammar.ExpressionSyntax.ColumnNumber;
import dev.gluejdbc.grammar.ExpressionSyntax.Compare;
import dev.gluejdbc.grammar.ExpressionSyntax.Connective;
import dev.gluejdbc.grammar.ExpressionSyntax.Conversion;
import dev.gluejdbc.grammar.ExpressionSyntax.FunctionCall;
import dev.gluejdbc.grammar.ExpressionSyntax.Logical;
import dev.gluejdbc.grammar.ExpressionSyntax.NullLiteral;
import dev.gluejdbc.grammar.ExpressionSyntax.NumberLiteral;
import dev.gluejdbc.grammar.ExpressionSyntax.Relationship;
import dev.gluejdbc.grammar.ExpressionSyntax.Restricted;
import dev.gluejdbc.grammar.ExpressionSyntax.StringLiteral;
import dev.gluejdbc.grammar.Position;
import dev.gluejdbc.grammar.QueryBody.GroupBy;
import dev.gluejdbc.grammar.QueryBody.Select;
import dev.gluejdbc.grammar.QueryBody.SelectItem;
import dev.gluejdbc.grammar.QuerySyntax;
import dev.gluejdbc.grammar.QuerySyntax.Direction;
import dev.gluejdbc.grammar.QuerySyntax.NullOrder;
import dev.gluejdbc.grammar.QuerySyntax.OrderItem;
import dev.gluejdbc.grammar.TableSyntax.DerivedTable;
import dev.gluejdbc.grammar.TableSyntax.PivotColumn;
import dev.gluejdbc.grammar.TableSyntax.PivotTable;
import dev.gluejdbc.grammar.TypeSyntax;
import dev.gluejdbc.plan.Query;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds PIVOT as a GROUP BY in which each new column's aggregates see only the rows that have its values. */
final class PivotBinder {
    private static final int MAX_COLUMNS = 10_000;

    private final Environment environment;
    private final PivotTable syntax;
    private final Position position;

    /** A value of each key so far: the new column's name, and the tests that its rows pass. */
    private record Heading(String name, List<ExpressionSyntax> tests) {
        Heading and(Heading other) {
            return new Heading(
                    tests.isEmpty() ? other.name : name + "_" + other.name,
                    Stream.concat(tests.stream(), other.tests.stream()).toList());
        }
    }

    PivotBinder(Environment environment, PivotTable syntax) {
        this.environment = environment;
        this.syntax = syntax;
        this.position = syntax.position();
    }

    Query bind() {
        BoundTable source = new TableBinder(environment).bind(syntax.source());
        List<SelectItem> cells = syntax.cells().isEmpty() && !syntax.columns().isEmpty()
                ? List.of(SelectItem.of(FunctionCall.of("count_star", position)))
                : syntax.cells();
        List<ExpressionSyntax> groups =
                syntax.groups().isEmpty() && !syntax.columns().isEmpty()
                        ? unusedColumns(source, cells)
                        : syntax.groups();
        List<SelectItem> items =
                new ArrayList<>(groups.stream().map(SelectItem::of).toList());
        for (Heading heading : headings(cells.size())) {
            for (SelectItem cell : cells) {
                String label = cell.alias().orElseGet(() -> ExpressionLabel.of(cell.expression()));
                boolean needsLabel = cells.size() > 1 || cell.alias().isPresent();
                items.add(
                        heading.tests.isEmpty()
                                ? SelectItem.of(cell.expression(), label)
                                : SelectItem.of(
                                        new Restricted(
                                                cell.expression(),
                                                new Logical(Connective.AND, heading.tests, position),
                                                position),
                                        needsLabel ? heading.name + "_" + label : heading.name));
            }
        }
        if (items.isEmpty()) {
            throw Errors.at(
                    position,
                    SqlState.INVALID_DEFINITION,
                    "This PIVOT has no values and no groups, and so no columns.");
        }
        return new SelectBinder(environment, source)
                .bind(Select.of(items, List.of(), position).groupedBy(GroupBy.of(groups)), List.of());
    }

    private List<ExpressionSyntax> unusedColumns(BoundTable source, List<SelectItem> cells) {
        Block block = new Block(source.columns());
        Set<Column> used = new HashSet<>();
        for (PivotColumn column : syntax.columns()) {
            used.addAll(block.deferred()
                    .sources(new ExpressionBinder(new Scope(environment, block, Clause.GROUP_BY)).bind(column.key())));
        }
        for (SelectItem cell : cells) {
            if (!block.hasAggregate(
                    new ExpressionBinder(new Scope(environment, block, Clause.HAVING)).bind(cell.expression()))) {
                throw Errors.at(
                        cell.expression().position(),
                        SqlState.GROUPING_ERROR,
                        "A cell of PIVOT needs an aggregate, such as first(...).");
            }
        }
        block.aggregation()
                .inputs()
                .forEach(input -> used.addAll(block.deferred().sources(input)));
        return source.columnsOtherThan(used, position);
    }

    private List<Heading> headings(int cells) {
        List<Heading> headings = List.of(new Heading("", List.of()));
        for (PivotColumn column : syntax.columns()) {
            List<Heading> own = column.values().isEmpty()
                    ? found(column)
                    : column.values().stream()
                            .map(value -> listed(column.key(), value))
                            .toList();
            if ((long) headings.size() * own.size() * cells > MAX_COLUMNS) {
                throw tooWide();
            }
            if (own.stream()
                            .map(heading -> ExpressionLabel.join(heading.tests, " "))
                            .distinct()
                            .count()
                    < own.size()) {
                throw Errors.at(position, SqlState.DUPLICATE_COLUMN, "PIVOT lists a value twice.");
            }
            headings = headings.stream()
                    .flatMap(heading -> own.stream().map(heading::and))
                    .toList();
        }
        return headings;
    }

    private Heading listed(ExpressionSyntax key, SelectItem item) {
        List<ExpressionSyntax> keys = partsOf(key);
        List<ExpressionSyntax> values = partsOf(item.expression());
        if (keys.size() != values.size()) {
            throw Errors.at(
                    item.expression().position(),
                    SqlState.SYNTAX_ERROR,
                    "PIVOT needs %d values here, one for each key.".formatted(keys.size()));
        }
        Heading heading = new Heading("", List.of());
        for (int index = 0; index < keys.size(); index++) {
            ExpressionSyntax value = values.get(index) instanceof ColumnName word
                    ? new StringLiteral(word.name().last(), position)
                    : values.get(index);
            Object text = ExpressionBinder.constant(asText(value), environment, "A value of PIVOT")
                    .value();
            heading = heading.and(heading(keys.get(index), text == null ? null : text.toString()));
        }
        return new Heading(item.alias().orElse(heading.name), heading.tests);
    }

    /** The values decide the result's columns, so they are read now, by a query of their own. */
    private List<Heading> found(PivotColumn column) {
        ExpressionSyntax first = new NumberLiteral("1", position);
        Select texts = column.query()
                .map(query -> Select.of(
                        List.of(SelectItem.of(asText(new ColumnNumber(1, position)))),
                        List.of(new DerivedTable(query, position)),
                        position))
                .orElseGet(() -> Select.of(
                                List.of(SelectItem.of(asText(column.key()))), List.of(syntax.source()), position)
                        .groupedBy(GroupBy.of(List.of(first))));
        List<OrderItem> order =
                column.query().isPresent() ? List.of() : List.of(new OrderItem(first, Direction.ASC, NullOrder.LAST));
        QuerySyntax values = new QuerySyntax(
                List.of(),
                texts,
                order,
                Optional.of(new NumberLiteral(String.valueOf(MAX_COLUMNS + 1), position)),
                Optional.empty(),
                position);
        return requireFew(environment.lookUp(new QueryBinder(environment).bind(values), position)).stream()
                .distinct()
                .filter(value -> !value.isNull())
                .map(value -> heading(column.key(), String.valueOf(value.value())))
                .toList();
    }

    private List<Literal> requireFew(List<Literal> values) {
        if (values.size() > MAX_COLUMNS) {
            throw tooWide();
        }
        return values;
    }

    private QueryException tooWide() {
        return Errors.at(
                position,
                SqlState.LIMIT_EXCEEDED,
                "PIVOT would make more than %d columns. List the values that you want after IN, each once."
                        .formatted(MAX_COLUMNS));
    }

    /** As in DuckDB, the key is compared as text, so {@code 1.0} does not find an integer. */
    private Heading heading(ExpressionSyntax key, @Nullable String text) {
        ExpressionSyntax value = text == null ? new NullLiteral(position) : new StringLiteral(text, position);
        return new Heading(
                text == null ? "NULL" : text.isEmpty() ? "''" : text,
                List.of(new Compare(Relationship.NOT_DISTINCT, asText(key), value, position)));
    }

    private ExpressionSyntax asText(ExpressionSyntax value) {
        return new Conversion(value, new TypeSyntax("VARCHAR", List.of(), List.of(), position), false, position);
    }

    /** {@code (a, b)} is two. */
    static List<ExpressionSyntax> partsOf(ExpressionSyntax syntax) {
        return syntax instanceof FunctionCall call && call.name().equals("row") ? call.arguments() : List.of(syntax);
    }
}
