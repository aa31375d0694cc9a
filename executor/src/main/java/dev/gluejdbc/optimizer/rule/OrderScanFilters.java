package dev.gluejdbc.optimizer.rule;

import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.optimizer.tree.Terms;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.type.SimpleType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Has a scan test numbers before text, so that the dearer terms see fewer rows. No term passes one that can fail.
 *
 * <pre>Scan where name LIKE '%a%' AND size = 3  =>  Scan where size = 3 AND name LIKE '%a%'</pre>
 */
public final class OrderScanFilters implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof TableScan scan)) {
            return Optional.empty();
        }
        List<Expression> filters = new ArrayList<>(scan.filters());
        int start = 0;
        for (int end = 0; end <= filters.size(); end++) {
            if (end == filters.size() || filters.get(end).canFail()) {
                filters.subList(start, end).sort(Comparator.comparingInt(OrderScanFilters::expense));
                start = end + 1;
            }
        }
        return filters.equals(scan.filters())
                ? Optional.empty()
                : Optional.of(new TableScan(scan.table(), scan.columns(), scan.output(), filters, scan.limit()));
    }

    private static int expense(Expression term) {
        boolean readsText = term.columns().stream().anyMatch(column -> column.type() == SimpleType.VARCHAR);
        return Terms.comparesColumnWithConstants(term) ? (readsText ? 1 : 0) : (readsText ? 3 : 2);
    }
}
