package dev.gluejdbc.binder;

import dev.gluejdbc.expression.Column;
import java.util.ArrayList;
import java.util.List;

/**
 * The link from a subquery to the clause around it.
 *
 * @param used grows by each column of that clause's block that the subquery reads
 */
record Correlation(Scope scope, List<Column> used) {
    Correlation(Scope scope) {
        this(scope, new ArrayList<>());
    }
}
