/**
 * ORDER BY, with and without a limit. Rows stay where they were stored and only their addresses are sorted. Rows that
 * tie keep the order in which their splits came, so running a query again gives the same pages.
 */
package dev.gluejdbc.execution.sort;
