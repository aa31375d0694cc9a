/**
 * Hash aggregation. Each worker aggregates its splits into groups of its own. The workers' groups are then divided by
 * hash into partitions, and each partition is merged and sent on by one worker.
 */
package dev.gluejdbc.execution.aggregate;
