package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Repeats each row once for each element of its longest list. The lists advance together, and the shorter ones are
 * padded with NULLs. A NULL list counts as empty.
 *
 * @param ordinal numbers the elements of each row from 1
 * @param keepsEmpty whether a row without any element is kept once, with NULLs, as by a left join
 */
public record Unnest(Plan input, List<Item> items, Optional<Column> ordinal, boolean keepsEmpty) implements Plan {
    public record Item(Column element, Expression list) {}

    /** The columns that follow the input's. */
    public List<Column> added() {
        return Stream.concat(items.stream().map(Item::element), ordinal.stream())
                .toList();
    }

    @Override
    public List<Column> output() {
        return Outputs.of(this);
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Unnest(inputs.get(0), items, ordinal, keepsEmpty);
    }
}
