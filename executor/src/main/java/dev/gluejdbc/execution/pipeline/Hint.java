package dev.gluejdbc.execution.pipeline;

import dev.gluejdbc.execution.hash.KeySet;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** What a join has learnt from its build side: of the rows on their way to it, only these keys can find a partner. */
public record Hint(Column column, KeySet keys) {
    /** The hints about the given columns. */
    public static List<Hint> about(List<Hint> hints, Collection<Column> columns) {
        return hints.stream().filter(hint -> columns.contains(hint.column)).toList();
    }

    /** The hints restated for the columns that theirs are copies of; those about other columns are dropped. */
    public static List<Hint> renamed(List<Hint> hints, List<Column> columns, List<? extends Expression> origins) {
        List<Hint> renamed = new ArrayList<>();
        for (Hint hint : hints) {
            int position = columns.indexOf(hint.column);
            if (position >= 0 && origins.get(position) instanceof Column origin) {
                renamed.add(new Hint(origin, hint.keys));
            }
        }
        return renamed;
    }
}
