/**
 * Turns a bound plan into one that can run, and runs fast. {@link dev.gluejdbc.optimizer.Optimizer} lists the steps.
 *
 * <p>No step changes an answer. Nor does one make a query fail: an expression that can fail never moves to where it sees
 * rows that the query had excluded, and a volatile one is neither moved nor copied. There are two exceptions. The
 * operands of an equality between a join's two sides are computed for every row of their side, because they are its hash
 * keys. And a side of a cross product is not shielded by the other side's being empty.
 */
package dev.gluejdbc.optimizer;
