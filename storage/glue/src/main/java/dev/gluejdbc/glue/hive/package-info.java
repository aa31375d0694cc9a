/**
 * Hive tables: every file in a directory is data, and each partition is a directory that the metastore knows. There is
 * no atomic commit, so a write keeps its files out of sight until its query has succeeded, and registers partitions last.
 */
package dev.gluejdbc.glue.hive;
