/**
 * Moves predicates towards the scans. A term that can fail keeps its place behind the terms, joins and limits that
 * shield it from rows, and a volatile term stays where it was written.
 */
package dev.gluejdbc.optimizer.filter;
