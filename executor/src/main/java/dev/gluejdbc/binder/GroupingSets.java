package dev.gluejdbc.binder;

import dev.gluejdbc.expression.Case;
import dev.gluejdbc.expression.Coalesce;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.InList;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.Aggregate.Measure;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Expand;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.OuterMeasures;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.Project.Assignment;
import dev.gluejdbc.plan.Values;
import dev.gluejdbc.type.SimpleType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Plans an aggregation by several sets of keys as one, over rows that are repeated for each set. */
record GroupingSets(List<Set<Integer>> sets, Column setNumber, ColumnFactory factory) {
    Plan plan(Plan input, List<Expand.Key> keys, List<Measure> measures) {
        if (sets.stream().noneMatch(Set::isEmpty)) {
            return aggregate(input, keys, setNumber, measures);
        }
        // A set without keys has a row even if the input has none. An outer join supplies it.
        Column found = factory.copyOf(setNumber);
        Column expected = factory.copyOf(setNumber);
        OuterMeasures outer = OuterMeasures.of(measures, factory);
        List<Assignment> results = new ArrayList<>(outer.above());
        results.add(new Assignment(setNumber, new Coalesce(List.of(found, expected))));
        List<List<Expression>> keyless = IntStream.range(0, sets.size())
                .filter(set -> sets.get(set).isEmpty())
                .mapToObj(set -> List.<Expression>of(number(set)))
                .toList();
        return Project.extend(
                new Join(
                        Join.Kind.FULL,
                        aggregate(input, keys, found, outer.below()),
                        new Values(List.of(expected), keyless),
                        new Comparison(Comparison.Operator.EQUAL, found, expected)),
                results);
    }

    /** {@code grouping(...)}: a bit for each of these keys, the first highest, that is 1 if the row's set lacks it. */
    Expression missing(List<Integer> keys) {
        Map<Long, List<Expression>> setsByBits = new LinkedHashMap<>();
        for (int set = 0; set < sets.size(); set++) {
            long bits = 0;
            for (int key : keys) {
                bits = bits << 1 | (sets.get(set).contains(key) ? 0 : 1);
            }
            setsByBits.computeIfAbsent(bits, unused -> new ArrayList<>()).add(number(set));
        }
        return new Case(
                setsByBits.entrySet().stream()
                        .map(same -> new Case.Branch(new InList(setNumber, same.getValue()), number(same.getKey())))
                        .toList(),
                number(0));
    }

    private Plan aggregate(Plan input, List<Expand.Key> keys, Column number, List<Measure> measures) {
        Expand rows = new Expand(input, keys, number, sets);
        return new Aggregate(rows, rows.added(), List.copyOf(measures));
    }

    private static Literal number(long value) {
        return new Literal(SimpleType.BIGINT, value);
    }
}
