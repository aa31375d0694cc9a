/**
 * Turns a bound plan into one that can run, and runs fast. {@link dev.gluejdbc.optimizer.Optimizer} lists the steps.
 *
 * <p>No step changes an answer. Nor does one make a query fail: an expression that can fail never moves to where it sees
 * rows that the query had excluded, and a volatile one is neither moved nor copied. The one exception is a join's
 * equalities, whose operands are computed for every row of their side because they are its hash keys.
 */
package dev.gluejdbc.optimizer;
