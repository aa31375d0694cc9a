/** The aggregates, and the accumulators that hold their state for many groups in primitive arrays. */
package dev.gluejdbc.function.aggregate;
