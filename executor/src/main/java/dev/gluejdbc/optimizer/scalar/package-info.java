/**
 * Rewrites of single expressions. Each keeps the value for every row, NULL included, and shows no part that can fail a
 * row that it would not have seen.
 */
package dev.gluejdbc.optimizer.scalar;
