/**
 * The choices that depend on how large the tables are: the order of joins, and which side of each is held in memory.
 * Estimates steer these and never the answer.
 */
package dev.gluejdbc.optimizer.cost;
