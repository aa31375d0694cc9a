/**
 * Files, on S3 or on the local disk, behind one {@link dev.gluejdbc.glue.store.ObjectStore}. {@link
 * dev.gluejdbc.glue.store.Stores} picks the store for a location, and is the one place that keeps a remote catalog away
 * from local files.
 */
package dev.gluejdbc.glue.store;
