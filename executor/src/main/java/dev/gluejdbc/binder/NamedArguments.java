package dev.gluejdbc.binder;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.function.DuckDbNames;
import dev.gluejdbc.grammar.ExpressionSyntax;
import dev.gluejdbc.grammar.ExpressionSyntax.NamedArgument;
import java.util.List;
import java.util.Map;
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
                        overloads.isEmpty()
                                ? "There is no function %s that takes named arguments.".formatted(function)
                                : "Name each argument of %s once, and skip none. Its parameters are %s."
                                        .formatted(
                                                function,
                                                overloads.stream()
                                                        .map(parameters -> "(" + String.join(", ", parameters) + ")")
                                                        .collect(Collectors.joining(" or ")))));
    }

    private static NamedArgument requireName(ExpressionSyntax argument) {
        if (argument instanceof NamedArgument named) {
            return named;
        }
        throw Errors.at(argument.position(), SqlState.SYNTAX_ERROR, "An argument after a named one needs a name too.");
    }
}
