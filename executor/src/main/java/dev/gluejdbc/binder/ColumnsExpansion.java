package dev.gluejdbc.binder;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.grammar.ExpressionSyntax;
import dev.gluejdbc.grammar.ExpressionSyntax.Columns;
import dev.gluejdbc.grammar.ExpressionSyntax.FunctionCall;
import dev.gluejdbc.grammar.ExpressionSyntax.Lambda;
import dev.gluejdbc.grammar.ExpressionSyntax.Star;
import dev.gluejdbc.grammar.ExpressionSyntax.StringLiteral;
import dev.gluejdbc.grammar.ExpressionSyntax.Unpacked;
import dev.gluejdbc.grammar.Position;
import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.ListType;
import dev.gluejdbc.type.SimpleType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Binds an expression once for each column that a COLUMNS within it selects. The first pass finds out whether there is
 * one, and what it selects.
 */
final class ColumnsExpansion {
    /**
     * @param choice the column that COLUMNS stood for, if there was one
     * @param spellings for parts of the expression's label, what they have turned out to stand for
     */
    record Result(
            Expression value,
            Optional<StarBinder.Choice> choice,
            Optional<String> pattern,
            Map<String, String> spellings) {
        Optional<String> column() {
            return choice.map(StarBinder.Choice::name);
        }

        String label(ExpressionSyntax syntax) {
            return respell(ExpressionLabel.of(syntax));
        }

        String respell(String written) {
            String label = written;
            for (Map.Entry<String, String> spelling : spellings.entrySet()) {
                label = ExpressionLabel.replace(label, spelling.getKey(), spelling.getValue());
            }
            return label;
        }

        /** An alias may use the groups of COLUMNS' pattern, as {@code \1}, and the whole name as {@code \0}. */
        String fillIn(String alias, Typing typing, Position position) {
            Optional<String> column = column();
            if (column.isEmpty()) {
                return alias;
            }
            String filled = GROUP_REFERENCE.matcher(alias).replaceAll(reference -> {
                if (reference.group(1) == null) {
                    return Matcher.quoteReplacement("\\");
                }
                long group = Long.parseLong(reference.group(1));
                Object text = group == 0
                        ? column.get()
                        : typing.compute(
                                "regexp_extract",
                                position,
                                Literal.of(column.get()),
                                Literal.of(pattern.orElse("")),
                                new Literal(SimpleType.INTEGER, group));
                return Matcher.quoteReplacement(String.valueOf(text));
            });
            return filled.isEmpty() ? column.get() : filled;
        }
    }

    private static final Pattern GROUP_REFERENCE = Pattern.compile("\\\\(?:([0-9])|\\\\)");

    private List<StarBinder.Choice> choices = List.of();
    private Optional<String> pattern = Optional.empty();
    private String label = "";
    private int index;

    /** Where a COLUMNS stands whose label has been compared. */
    private final Set<Position> checked = new HashSet<>();

    private final Map<String, String> spellings = new LinkedHashMap<>();
    private final Scope home;

    private ColumnsExpansion(Scope home) {
        this.home = home;
    }

    /** The arguments that {@code *COLUMNS} makes. They also take its place in the label of the expression around it. */
    static List<Result> unpack(Scope scope, Unpacked syntax) {
        List<Result> results = bindEach(scope, syntax.input());
        scope.around()
                .expansion()
                .ifPresent(around -> around.spellings.put(
                        ExpressionLabel.of(syntax),
                        results.stream()
                                .map(result -> result.label(syntax.input()))
                                .collect(Collectors.joining(", "))));
        return results;
    }

    static List<Result> bindEach(Scope scope, ExpressionSyntax syntax) {
        return bindEach(scope, inner -> List.of(new ExpressionBinder(inner).bind(syntax)));
    }

    /** For a construct that gives several values each time. */
    static List<Result> bindEach(Scope scope, Function<Scope, List<Expression>> bind) {
        ColumnsExpansion expansion = new ColumnsExpansion(scope);
        List<Result> results = new ArrayList<>();
        do {
            for (Expression value : bind.apply(scope.expanding(expansion))) {
                results.add(new Result(
                        value,
                        expansion.choices.isEmpty()
                                ? Optional.empty()
                                : Optional.of(expansion.choices.get(expansion.index)),
                        expansion.pattern,
                        new LinkedHashMap<>(expansion.spellings)));
            }
        } while (++expansion.index < expansion.choices.size());
        return results;
    }

    /** What COLUMNS stands for in this pass. */
    Expression current(Scope scope, Columns syntax) {
        StarBinder stars = new StarBinder(scope);
        if (choices.isEmpty()) {
            label = ExpressionLabel.of(syntax);
            List<StarBinder.Choice> all = stars.choices(syntax.star());
            choices = syntax.selector()
                    .map(selector -> select(all, syntax.star(), selector))
                    .orElse(all);
            if (choices.isEmpty()) {
                throw Errors.at(syntax.position(), SqlState.UNDEFINED_COLUMN, label + " selects no column.");
            }
        } else if (checked.add(syntax.position()) && !label.equals(ExpressionLabel.of(syntax))) {
            throw Errors.at(
                    syntax.position(), SqlState.SYNTAX_ERROR, "Every COLUMNS of one expression must be the same.");
        }
        spellings.put(label, choices.get(index).label());
        Expression value = stars.bind(choices.get(index), syntax.position());
        return value instanceof Column column ? Errors.requireReadable(column, syntax.position()) : value;
    }

    /** Within the argument of COLUMNS, a star is the list of its columns' names. */
    ExpressionSyntax namesOf(Star star) {
        return FunctionCall.of(
                "list_value",
                star.position(),
                new StarBinder(home)
                        .choices(star).stream()
                                .<ExpressionSyntax>map(choice -> new StringLiteral(choice.name(), star.position()))
                                .toList());
    }

    private List<StarBinder.Choice> select(List<StarBinder.Choice> all, Star star, ExpressionSyntax selector) {
        Position position = selector.position();
        Environment environment = home.environment();
        Scope scope = new Scope(environment, new Block(FromColumns.NONE), Clause.CONSTANT).expanding(this);
        ExpressionSyntax wanted =
                selector instanceof Lambda ? FunctionCall.of("list_filter", position, star, selector) : selector;
        Literal value = ExpressionBinder.valueOf(
                new ExpressionBinder(scope).bind(wanted), scope, "The argument of COLUMNS", position);
        if (value.type() == SimpleType.VARCHAR && !value.isNull()) {
            pattern = Optional.of(String.valueOf(value.value()));
            return all.stream()
                    .filter(choice -> Objects.equals(
                            Literal.TRUE.value(),
                            environment.typing().compute("regexp_matches", position, Literal.of(choice.name()), value)))
                    .toList();
        }
        if (!(value.value() instanceof Items names
                && value.type() instanceof ListType list
                && list.element() == SimpleType.VARCHAR)) {
            throw Errors.at(
                    position,
                    SqlState.TYPE_MISMATCH,
                    "COLUMNS takes a star, a regular expression, a list of names or a lambda.");
        }
        Set<String> known = all.stream().map(choice -> Names.key(choice.name())).collect(Collectors.toSet());
        Set<String> listed = new HashSet<>();
        for (Object name : names.values()) {
            String key = Names.key(String.valueOf(name));
            if (name == null || !known.contains(key)) {
                throw Errors.at(
                        position,
                        SqlState.UNDEFINED_COLUMN,
                        "COLUMNS names \"%s\", which is not in FROM.".formatted(name));
            }
            listed.add(key);
        }
        return all.stream()
                .filter(choice -> listed.contains(Names.key(choice.name())))
                .toList();
    }
}
