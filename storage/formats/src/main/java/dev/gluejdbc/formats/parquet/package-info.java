/**
 * Parquet files.
 *
 * <pre>
 * last bytes -> ParquetFooter -> ParquetScan.plan -> IndexSearch -> RowGroupRead.ranges -> (the caller fetches) -> open -> batches
 * batches    -> ParquetWriter -> a stream
 * </pre>
 *
 * <p>A page is decompressed when a row of it is first wanted, and is then checked and indexed once so that any of its
 * values can be found directly: {@code Presence} takes a row to its value, {@code HybridRuns} a value to its dictionary
 * id, and {@code PlainValues} a value to its bytes. Every other encoding is first rewritten as one of those two. So
 * nothing has to be skipped, a selective read costs only the rows selected, and the loops need no checks of their own.
 */
package dev.gluejdbc.formats.parquet;
