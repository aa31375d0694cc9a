package dev.gluejdbc.grammar;

import dev.gluejdbc.grammar.ExpressionSyntax.FunctionCall;
import dev.gluejdbc.grammar.ExpressionSyntax.Unpacked;
import dev.gluejdbc.grammar.QueryBody.GroupBy;
import dev.gluejdbc.grammar.generated.SqlGrammar.ArgumentContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.CallContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.ExpressionContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.FunctionContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.GroupByContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.GroupingContext;
import dev.gluejdbc.grammar.generated.SqlGrammar.PlainContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Builds one GROUP BY, and spells ROLLUP, CUBE and GROUPING SETS out as sets of its keys' numbers. */
final class GroupingBuilder {
    private static final int MAX_SETS = 65_535;
    private static final int MAX_KEYS_IN_SETS = 1_000_000;

    private final ExpressionBuilder expressions;
    private final GroupByContext clause;
    private final List<ExpressionSyntax> keys = new ArrayList<>();

    GroupingBuilder(ExpressionBuilder expressions, GroupByContext clause) {
        this.expressions = expressions;
        this.clause = clause;
    }

    GroupBy build() {
        if (clause.groupingList() == null) {
            return GroupBy.ALL;
        }
        List<List<Integer>> sets = List.of(List.of());
        // Plain keys join the sets many at a time, since each product copies the sets.
        List<Integer> plain = new ArrayList<>();
        for (GroupingContext element : clause.groupingList().grouping()) {
            List<List<Integer>> own = setsOf(element);
            if (own.size() == 1) {
                plain.addAll(own.get(0));
            } else {
                sets = product(product(sets, List.of(plain)), own);
                plain.clear();
            }
        }
        sets = product(sets, List.of(plain));
        return new GroupBy(false, List.copyOf(keys), sets);
    }

    private List<List<Integer>> setsOf(GroupingContext element) {
        if (element.SETS() != null) {
            List<List<Integer>> sets = new ArrayList<>();
            for (GroupingContext inner : element.groupingList().grouping()) {
                sets.addAll(setsOf(inner));
                checkSize(sets.size());
            }
            return sets;
        }
        if (element.expression() instanceof PlainContext plain
                && plain.operand() instanceof FunctionContext function
                && isOnlyArguments(function.call())) {
            String name = function.functionName().getText().toLowerCase(Locale.ROOT);
            if (name.equals("rollup") || name.equals("cube")) {
                return combinations(function.call().arguments().argument(), name.equals("cube"));
            }
        }
        return List.of(keysOf(element.expression()));
    }

    private static boolean isOnlyArguments(CallContext call) {
        return call.getChildCount() == 3
                && call.arguments() != null
                && call.arguments().argument().stream().allMatch(argument -> argument.label() == null);
    }

    /** Every subset of the parts for CUBE, and every start of them for ROLLUP. */
    private List<List<Integer>> combinations(List<ArgumentContext> parts, boolean cube) {
        List<List<Integer>> sets = new ArrayList<>(List.of(List.of()));
        for (ArgumentContext part : parts) {
            sets.addAll(product(cube ? sets : List.of(sets.get(sets.size() - 1)), List.of(keysOf(part.expression()))));
            checkSize(sets.size());
        }
        return sets;
    }

    private List<Integer> keysOf(ExpressionContext expression) {
        return keysOf(expressions.build(expression));
    }

    /** {@code (a, b)} is two keys, not one row. */
    private List<Integer> keysOf(ExpressionSyntax key) {
        if (key instanceof FunctionCall call
                && call.name().equals("row")
                && call.arguments().stream().noneMatch(Unpacked.class::isInstance)) {
            return call.arguments().stream()
                    .flatMap(part -> keysOf(part).stream())
                    .toList();
        }
        keys.add(key);
        return List.of(keys.size() - 1);
    }

    private List<List<Integer>> product(List<List<Integer>> firsts, List<List<Integer>> seconds) {
        checkSize((long) firsts.size() * seconds.size());
        return firsts.stream()
                .flatMap(first -> seconds.stream()
                        .map(second ->
                                Stream.concat(first.stream(), second.stream()).toList()))
                .toList();
    }

    private void checkSize(long sets) {
        if (sets > MAX_SETS || sets * keys.size() > MAX_KEYS_IN_SETS) {
            throw SyntaxException.tooLarge(
                    Tokens.position(clause),
                    "GROUP BY has more than %d grouping sets, or more than %d sets times keys."
                            .formatted(MAX_SETS, MAX_KEYS_IN_SETS));
        }
    }
}
