package dev.gluejdbc.binder;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.expression.Member;
import dev.gluejdbc.grammar.ExpressionSyntax.Argument;
import dev.gluejdbc.grammar.Position;
import dev.gluejdbc.grammar.TableSyntax.FunctionTable;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Project.Assignment;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.plan.Unnest;
import dev.gluejdbc.plan.Values;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.spi.Scannable;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.StructType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Binds a function in FROM. One that reads the tables to its left becomes the unnest of a list. */
final class FunctionTableBinder {
    /** The table functions that can take columns, each with the scalar function that gives its rows as a list. */
    private static final Map<String, String> AS_LISTS = Map.of(
            "range",
            "range",
            "generate_series",
            "generate_series",
            "json_each",
            "json_each_rows",
            "json_tree",
            "json_tree_rows");

    private final Environment environment;
    private final FunctionTable syntax;
    private final String name;
    private final Position position;
    private final Scope scope;

    FunctionTableBinder(Environment environment, FunctionTable syntax) {
        this.environment = environment;
        this.syntax = syntax;
        name = syntax.name();
        position = syntax.position();
        scope = new Scope(environment, new Block(FromColumns.NONE), Clause.FROM);
    }

    BoundTable bind() {
        boolean allPositional =
                syntax.arguments().stream().allMatch(argument -> argument.name().isEmpty());
        int outerReads = outerReads();
        List<Expression> arguments = syntax.arguments().stream()
                .map(Argument::value)
                .map(new ExpressionBinder(scope)::bind)
                .toList();
        if (name.equals("unnest")) {
            return unnest(arguments.size() == 1 && allPositional ? arguments.get(0) : Literal.TRUE, false);
        }
        if (AS_LISTS.containsKey(name) && allPositional && outerReads() > outerReads) {
            return withArguments(
                    unnest(
                            environment.typing().call(Objects.requireNonNull(AS_LISTS.get(name)), arguments, position),
                            true),
                    arguments);
        }
        List<Literal> values = IntStream.range(0, arguments.size())
                .mapToObj(index -> ExpressionBinder.valueOf(
                        arguments.get(index),
                        scope,
                        "An argument of " + name,
                        syntax.arguments().get(index).value().position()))
                .toList();
        BoundTable table =
                withArguments(new TableBinder(environment).scan(List.of(name), call(values), position), values);
        if (!syntax.ordinality()) {
            return table;
        }
        Column number = environment.columns().create("ordinality", SimpleType.BIGINT);
        return new BoundTable(
                Window.numbering(table.plan(), List.of(), number),
                table.columns().followedBy(FromColumns.of(List.of(name), List.of(number.name()), List.of(number))));
    }

    /** json_each and json_tree have their arguments as hidden columns. */
    private BoundTable withArguments(BoundTable table, List<? extends Expression> arguments) {
        if (!name.equals("json_each") && !name.equals("json_tree")) {
            return table;
        }
        Expression document = environment.typing().convert(arguments.get(0), SimpleType.JSON, false, position);
        Expression path = environment
                .typing()
                .cast(arguments.size() > 1 ? arguments.get(1) : Literal.of("$"), SimpleType.VARCHAR, position);
        List<Assignment> hidden = List.of(
                new Assignment(environment.columns().create("json", document.type()), document),
                new Assignment(environment.columns().create("root", path.type()), path));
        return new BoundTable(
                Project.extend(table.plan(), hidden),
                table.columns().hiding(List.of(name), hidden.stream().map(Assignment::column)));
    }

    private int outerReads() {
        return environment.correlations().stream()
                .mapToInt(link -> link.used().size())
                .sum();
    }

    /** @param spreads whether a struct's members become the columns */
    private BoundTable unnest(Expression given, boolean spreads) {
        Expression list = given.type() == SimpleType.NULL ? Literal.nullOf(new ListType(SimpleType.NULL)) : given;
        if (!(list.type() instanceof ListType type)) {
            throw Errors.at(
                    position,
                    SqlState.TYPE_MISMATCH,
                    "In FROM, unnest takes one list and nothing else. For a map, pass map_entries(m).");
        }
        ColumnFactory factory = environment.columns();
        Column element = factory.create(name, type.element());
        Optional<Column> ordinal =
                syntax.ordinality() ? Optional.of(factory.create("ordinality", SimpleType.BIGINT)) : Optional.empty();
        Plan rows = new Unnest(
                scope.block().deferred().attach(Values.ONE_EMPTY_ROW, List.of(list)),
                List.of(new Unnest.Item(element, list)),
                ordinal,
                /* keepsEmpty= */ false);
        List<Assignment> members = spreads && type.element() instanceof StructType
                ? Member.allOf(element).stream()
                        .map(member -> new Assignment(factory.create(member.name(), member.type()), member))
                        .toList()
                : List.of();
        List<Column> columns = Stream.concat(
                        members.isEmpty()
                                ? Stream.of(element)
                                : members.stream().map(Assignment::column),
                        ordinal.stream())
                .toList();
        return BoundTable.of(
                List.of(name),
                new Query(
                        Project.extend(rows, members),
                        columns,
                        columns.stream().map(Column::name).toList()));
    }

    private Scannable call(List<Literal> values) {
        List<Literal> arguments = new ArrayList<>();
        Map<String, Literal> options = new LinkedHashMap<>();
        for (int index = 0; index < values.size(); index++) {
            Argument argument = syntax.arguments().get(index);
            Literal value = values.get(index);
            if (argument.name().isEmpty()) {
                arguments.add(value);
            } else if (options.put(Names.key(argument.name().get()), value) != null) {
                throw Errors.at(
                        argument.value().position(),
                        SqlState.INVALID_ARGUMENT,
                        "The argument \"%s\" is given twice."
                                .formatted(argument.name().get()));
            }
        }
        return environment
                .tables()
                .call(
                        name,
                        arguments,
                        options,
                        environment.views(),
                        () -> Errors.locating(
                                position,
                                () -> environment
                                        .namespace()
                                        .tableFunction(name)
                                        .bind(arguments, options, environment.context())));
    }
}
