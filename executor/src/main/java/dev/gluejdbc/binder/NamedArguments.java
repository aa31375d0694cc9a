package dev.gluejdbc.binder;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.function.DuckDbNames;
import dev.gluejdbc.grammar.ExpressionSyntax;
import dev.gluejdbc.grammar.ExpressionSyntax.NamedArgument;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts arguments such as {@code precision := 2} in the places of their parameters. */
final class NamedArguments {
    private NamedArguments() {}

    static List<ExpressionSyntax> placed(String function, List<ExpressionSyntax> arguments) {
        List<ExpressionSyntax> leading = arguments.stream()
                .takeWhile(argument -> !(argument instanceof NamedArgument))
                .toList();
        List<ExpressionSyntax> rest = arguments.subList(leading.size(), arguments.size());
        if (rest.isEmpty()) {
            return arguments;
        }
        Map<String, ExpressionSyntax> byName = rest.stream()
                .map(NamedArguments::requireName)
                .collect(Collectors.toMap(
                        named -> Names.key(named.name()), NamedArgument::value, (first, second) -> first));
        List<List<String>> overloads = DuckDbNames.parametersOf(function);
        return overloads.stream()
                .filter(parameters -> parameters.size() >= arguments.size())
                .map(parameters -> parameters.subList(leading.size(), arguments.size()))
                .filter(open ->
                        open.stream().distinct().filter(byName::containsKey).count() == rest.size())
                .findFirst()
                .map(open -> Stream.concat(leading.stream(), open.stream().map(byName::get))
                        .toList())
                .orElseThrow(() -> Errors.at(
                        rest.get(0).position(),
                        SqlState.UNDEFINED_FUNCTION,
                        misfit(function, byName.keySet(), overloads)));
    }

    private static String misfit(String function, Set<String> names, List<List<String>> overloads) {
        String problem = names.stream()
                .filter(name -> overloads.stream().noneMatch(parameters -> parameters.contains(name)))
                .min(Comparator.naturalOrder())
                .map(name -> "%s has no argument named \"%s\".".formatted(function, name))
                .orElse("Name each argument of %s once, and skip none.".formatted(function));
        return overloads.isEmpty()
                ? problem
                : overloads.stream()
                        .map(parameters -> String.join(", ", parameters))
                        .collect(Collectors.joining(") or (", problem + " Its parameters are (", ")."));
    }

    private static NamedArgument requireName(ExpressionSyntax argument) {
        if (argument instanceof NamedArgument named) {
            return named;
        }
        throw Errors.at(argument.position(), SqlState.SYNTAX_ERROR, "An argument after a named one needs a name too.");
    }
}
