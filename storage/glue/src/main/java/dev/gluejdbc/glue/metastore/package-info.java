/**
 * Where databases, tables and partitions are registered: in Glue, or in a directory. Both speak the SDK's own model,
 * since a second one would drop the fields that it does not know.
 */
package dev.gluejdbc.glue.metastore;
