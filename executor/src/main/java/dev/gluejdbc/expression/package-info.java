/**
 * Typed scalar expressions. Names are resolved, overloads chosen and every conversion is an explicit cast. Subqueries
 * are not expressions: the binder turns each into a join that yields a column.
 */
package dev.gluejdbc.expression;
