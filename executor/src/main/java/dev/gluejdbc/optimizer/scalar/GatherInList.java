package dev.gluejdbc.optimizer.scalar;

import dev.gluejdbc.expression.Call;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.InList;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.expression.Or;
import dev.gluejdbc.grammar.StatementSize;
import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.ListType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Looks a value up once instead of comparing it many times.
 *
 * <pre>
 * x = 1 OR x = 2 OR x IN (3, 4)  =>  x IN (1, 2, 3, 4)
 * x IN (y, 1, 2, ...)            =>  x IN (1, 2, ...) OR x IN (y)
 * contains([1, 2, ...], x)       =>  x IN (1, 2, ...)</pre>
 */
final class GatherInList implements ScalarRule {
    private static final Set<String> SEARCHES = Set.of("contains", "list_contains");

    /** A shorter list is searched as fast as a hash table. */
    private static final int MIN_ELEMENTS = 16;

    @Override
    public Optional<Expression> apply(Expression expression) {
        if (expression instanceof Call call && SEARCHES.contains(call.function().name())) {
            return search(call.arguments().get(0), call.arguments().get(1));
        }
        if (expression instanceof InList in
                && in.input() instanceof Column
                && !in.candidates().areConstant()) {
            return setConstantsApart(in);
        }
        if (!(expression instanceof Or or)) {
            return Optional.empty();
        }
        Map<Expression, Set<Expression>> candidates = new HashMap<>();
        int lookUps = 0;
        for (Expression term : or.terms()) {
            if (isLookUp(term)) {
                List<Expression> operands = term.children();
                candidates
                        .computeIfAbsent(operands.get(0), input -> new LinkedHashSet<>())
                        .addAll(operands.subList(1, operands.size()));
                lookUps++;
            }
        }
        if (lookUps == candidates.size()) {
            return Optional.empty();
        }
        List<Expression> terms = new ArrayList<>();
        for (Expression term : or.terms()) {
            if (isLookUp(term)) {
                Expression input = term.children().get(0);
                Set<Expression> gathered = candidates.remove(input);
                if (gathered != null) {
                    terms.add(new InList(input, List.copyOf(gathered)));
                }
            } else {
                terms.add(term);
            }
        }
        return Optional.of(Or.of(terms));
    }

    private static Optional<Expression> setConstantsApart(InList in) {
        Map<Boolean, List<Expression>> areConstant =
                in.candidates().stream().collect(Collectors.partitioningBy(Literal.class::isInstance));
        List<Expression> constants = Objects.requireNonNull(areConstant.get(true));
        return constants.size() < MIN_ELEMENTS
                ? Optional.empty()
                : Optional.of(Or.of(List.of(
                        new InList(in.input(), constants),
                        new InList(in.input(), Objects.requireNonNull(areConstant.get(false))))));
    }

    /** Unlike one of IN, a NULL in a list does not make a miss unknown. */
    private static Optional<Expression> search(Expression list, Expression input) {
        if (!(list instanceof Literal literal
                        && list.type() instanceof ListType
                        && literal.value() instanceof Items items)
                || items.values().size() > StatementSize.MAX_TOKENS) {
            return Optional.empty();
        }
        List<Expression> candidates = items.values().stream()
                .filter(Objects::nonNull)
                .<Expression>map(value -> new Literal(input.type(), value))
                .toList();
        return candidates.size() < MIN_ELEMENTS ? Optional.empty() : Optional.of(new InList(input, candidates));
    }

    private static boolean isLookUp(Expression term) {
        return (term instanceof InList
                        || (term instanceof Comparison comparison
                                && comparison.operator() == Comparison.Operator.EQUAL))
                && term.children().stream().skip(1).allMatch(Literal.class::isInstance)
                && !term.isVolatile();
    }
}
