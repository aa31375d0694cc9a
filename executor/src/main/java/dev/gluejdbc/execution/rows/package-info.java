/** Rows that an operator keeps beyond the life of their batch: copied into small chunks, and counted. */
package dev.gluejdbc.execution.rows;
