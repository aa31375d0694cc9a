package dev.gluejdbc.binder;

import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Query;
import java.util.List;

/** A part of a FROM clause. The plan may yield further columns, which no name reaches. */
record BoundTable(Plan plan, FromColumns columns) {
    static BoundTable of(List<String> table, Query query) {
        return new BoundTable(query.plan(), FromColumns.of(table, query.names(), query.columns()));
    }
}
