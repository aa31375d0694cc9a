package dev.gluejdbc.binder;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.error.Suggestions;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.grammar.Position;
import dev.gluejdbc.grammar.QueryBody.ValuesList;
import dev.gluejdbc.grammar.QuerySyntax;
import dev.gluejdbc.grammar.StatementSyntax.Insert;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Project.Assignment;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.spi.Table;
import dev.gluejdbc.type.UnreadableType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Fits the source of an INSERT to its table. A column that gets no value is NULL. */
final class InsertBinder {
    private final Environment environment;
    private final Table table;
    private final List<Field> fields;
    private final Map<String, Field> byName = new HashMap<>();

    InsertBinder(Environment environment, Table table) {
        this.environment = environment;
        this.table = table;
        this.fields = Field.visible(table.fields());
        fields.forEach(field -> byName.putIfAbsent(Names.key(field.name()), field));
    }

    Query bind(Insert insert) {
        QuerySyntax syntax = insert.query();
        Position position = syntax.position();
        Query source;
        List<Field> targets;
        if (syntax.isOnlyBody() && syntax.body() instanceof ValuesList values) {
            if (insert.byName()) {
                throw Errors.at(position, SqlState.SYNTAX_ERROR, "INSERT BY NAME needs a SELECT: VALUES has no names.");
            }
            int width = values.rows().get(0).size();
            boolean onlyDefaults = width == 0 && insert.columns().isEmpty();
            targets = targets(insert.columns(), onlyDefaults ? fields.size() : width, insert)
                    .subList(0, width);
            source = new ValuesBinder(environment, values)
                    .bindAs(targets.stream().map(Field::type).toList());
        } else {
            source = Errors.requireReadable(new QueryBinder(environment).bind(syntax), position);
            targets = targets(
                    insert.byName() ? source.names() : insert.columns(),
                    source.columns().size(),
                    insert);
        }
        List<Assignment> assignments = new ArrayList<>();
        Map<Field, Integer> sources = new HashMap<>();
        targets.forEach(target -> sources.put(target, sources.size()));
        for (Field field : fields) {
            int index = sources.getOrDefault(field, -1);
            assignments.add(new Assignment(
                    environment.columns().create(field.name(), field.type()),
                    index < 0
                            ? Literal.nullOf(field.type())
                            : environment.typing().cast(source.columns().get(index), field.type(), position)));
        }
        Project rows = new Project(source.plan(), List.copyOf(assignments));
        return new Query(rows, rows.output(), fields.stream().map(Field::name).toList());
    }

    /** The fields that receive the source's columns, in the source's order. */
    private List<Field> targets(List<String> names, int width, Insert insert) {
        Position position = insert.table().position();
        for (Field field : fields) {
            if (field.type() instanceof UnreadableType) {
                throw Errors.unsupported(
                        position,
                        "Table %s cannot be written: its column \"%s\" has type %s, which is not supported."
                                .formatted(table.name(), field.name(), field.type()));
            }
        }
        Set<Field> named = new LinkedHashSet<>();
        for (String name : names) {
            if (!named.add(field(name, position))) {
                throw Errors.at(
                        position, SqlState.DUPLICATE_COLUMN, "INSERT names column \"%s\" twice.".formatted(name));
            }
        }
        List<Field> targets = names.isEmpty() ? fields : List.copyOf(named);
        if (targets.size() != width) {
            throw Errors.at(
                    insert.query().position(),
                    SqlState.SYNTAX_ERROR,
                    "INSERT into %s has %d values for %d columns.".formatted(table.name(), width, targets.size()));
        }
        return targets;
    }

    private Field field(String name, Position position) {
        Field field = byName.get(Names.key(name));
        if (field != null) {
            return field;
        }
        List<String> candidates = fields.stream().map(Field::name).toList();
        throw Errors.at(
                position,
                SqlState.UNDEFINED_COLUMN,
                "Table %s has no column \"%s\".%s"
                        .formatted(table.name(), name, Suggestions.didYouMean(name, candidates)));
    }
}
