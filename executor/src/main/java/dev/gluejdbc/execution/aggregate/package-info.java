/**
 * Hash aggregation. Each worker aggregates its splits into groups of its own. The workers' groups are then divided by
 * hash into partitions, and each partition is merged and sent on by one worker.
 *
 * <p>Once the groups fill their share of memory they stay as they are, and the remaining rows go to disk, divided by hash.
 * Each part is then aggregated in the same way, and merged with the earlier groups that belong to it.
 */
package dev.gluejdbc.execution.aggregate;
