/**
 * What storage implements. The engine never asks which kind of table it has.
 *
 * <pre>
 * Extension -> CatalogType -> Catalog -> Table -> Scan -> Source of splits -> Source of batches
 *           -> TableFunction ---------/       \-> TableWriter
 * </pre>
 *
 * <p>Catalogs, tables and writers are called on the thread that executes the statement, and may wait through {@link
 * dev.gluejdbc.runtime.QueryContext#await}. Sources are called on workers, and never wait.
 */
package dev.gluejdbc.spi;
