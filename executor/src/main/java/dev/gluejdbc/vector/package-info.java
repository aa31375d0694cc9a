/**
 * Columns of values in primitive arrays.
 *
 * <p>A {@link dev.gluejdbc.vector.Batch} is dense: its rows are 0 to {@code size - 1} of each vector. A filter gathers
 * the survivors, so every kernel is a plain counted loop and never sees an excluded value. Vectors know neither their
 * type nor their length; the plan and the batch do.
 *
 * <p>Producers reuse their vectors. A batch is valid until its producer is next called, and whoever keeps rows longer
 * copies them. Nobody writes to a vector they did not create.
 */
package dev.gluejdbc.vector;
