/**
 * Removes correlation by the method of Neumann and Kemper, "Unnesting Arbitrary Queries" (2015). A subquery that would
 * run once for each outer row becomes one plan that computes the answers for all outer values at once, with columns that
 * say which value each row belongs to, and is joined back on those columns.
 */
package dev.gluejdbc.optimizer.subquery;
