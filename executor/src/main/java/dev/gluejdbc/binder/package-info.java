/**
 * Syntax to a logical plan: names are resolved, overloads chosen and conversions made explicit. Binding changes nothing
 * and reads no rows.
 *
 * <pre>
 * Binder -> QueryBinder -> SelectBinder -> TableBinder -> JoinBinder
 *                       -> SetOperationBinder
 *                       -> ValuesBinder            all of them -> ExpressionBinder -> CallBinder, SubqueryBinder
 * </pre>
 *
 * <p>An expression is always bound over the columns of FROM. An aggregate or a subquery within it becomes a new column
 * that stands for its result, and is noted in the SELECT's {@code Block}. Only when every clause is bound is the plan
 * stacked up, and each of those columns is computed just below its first use. So the clauses can be bound in the order
 * in which their names depend on each other, which is not the order in which they run.
 */
package dev.gluejdbc.binder;
