/**
 * Rows that may outgrow memory. An operator works in a {@link dev.gluejdbc.execution.kept.Workspace}, which has it keep
 * rows in memory up to its share and on disk after that. If any reach the disk, the operator divides them into parts that
 * it can handle apart, by a hash or by ranges of its keys, and then does to each part what it would have done to them all.
 *
 * <p>Rows keep the order of their splits through all of this, so ties and aggregates that depend on order come out as they
 * would in memory.
 */
package dev.gluejdbc.execution.kept;
