/**
 * The logical plan: immutable relational operators whose columns have ids, not positions. A column is made by one node
 * and keeps its id as it passes through others, so a rule can move a node without renumbering anything.
 */
package dev.gluejdbc.plan;
