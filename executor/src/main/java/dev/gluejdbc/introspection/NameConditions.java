package dev.gluejdbc.introspection;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.InList;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.spi.Condition;
import dev.gluejdbc.spi.NameFilter;
import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.DictionaryVector;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What a query's conditions say about one column of names. */
record NameConditions(List<Condition> conditions) implements NameFilter {
    /** Beyond this, a listing in pages of 100 is likely to take fewer calls. */
    private static final int MAX_LOOKUPS = 10;

    static NameConditions on(int field, List<Condition> conditions) {
        return new NameConditions(conditions.stream()
                .filter(condition -> condition.columns().equals(List.of(field)) && !condition.canFail())
                .toList());
    }

    @Override
    public boolean accepts(String name) {
        Batch row = new Batch(1, DictionaryVector.constant(SimpleType.VARCHAR, Bytes.of(name)));
        return conditions.stream().allMatch(condition -> condition.newSelector().select(row, new int[1]) == 1);
    }

    @Override
    public Optional<List<String>> names() {
        return conditions.stream()
                .flatMap(condition -> condition.expression().flatMap(NameConditions::namesIn).stream())
                .filter(names -> names.size() <= MAX_LOOKUPS)
                .min(Comparator.comparingInt(List::size));
    }

    private static Optional<List<String>> namesIn(Expression test) {
        boolean isMatch = test instanceof InList
                || (test instanceof Comparison comparison && comparison.operator() == Comparison.Operator.EQUAL);
        if (!isMatch || !(test.children().get(0) instanceof Column)) {
            return Optional.empty();
        }
        List<Expression> candidates = test.children().subList(1, test.children().size());
        List<String> names = candidates.stream()
                .<String>mapMulti((candidate, found) -> {
                    if (candidate instanceof Literal literal && literal.value() instanceof Bytes name) {
                        found.accept(name.toString());
                    }
                })
                .toList();
        return names.size() == candidates.size() ? Optional.of(names) : Optional.empty();
    }
}
