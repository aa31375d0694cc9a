/**
 * A {@link dev.gluejdbc.glue.metastore.Metastore} as a SQL catalog. Each entry goes to the {@link
 * dev.gluejdbc.glue.catalog.TableFormat} that claims it; one that nobody claims is listed, and refused by name.
 */
package dev.gluejdbc.glue.catalog;
