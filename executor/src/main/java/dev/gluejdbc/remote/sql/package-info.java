/**
 * Writes a bound query as one query in Trino's SQL that gives the same rows. {@code TrinoQuery} is the way in.
 *
 * <p>The plan is first freed of correlation and its joins are ordered. Each node then adds its clause to the {@code Select} of
 * its input. One that cannot, because SQL would apply the clause too early, first makes that SELECT a step of the query's one
 * WITH. So the text is flat, however deep the plan.
 *
 * <p>Trino keeps no order from one step to the next. A {@code Select} therefore carries its order as columns, and whatever
 * needs that order says it again. Where the query leaves the order open, {@code Ties} decides whether it can go.
 */
package dev.gluejdbc.remote.sql;
