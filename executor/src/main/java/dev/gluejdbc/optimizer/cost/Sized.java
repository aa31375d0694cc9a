package dev.gluejdbc.optimizer.cost;

import dev.gluejdbc.plan.Plan;

/** A plan and a guess at its number of rows, which is at least one. */
record Sized(Plan plan, double rows) {
    Sized {
        rows = Cardinality.clamp(rows);
    }
}
