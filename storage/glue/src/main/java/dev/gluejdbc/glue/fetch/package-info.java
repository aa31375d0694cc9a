/**
 * Gets a file's stored bytes: as ranges, from the cache, from what the query has stashed or in few requests, or as a stream that fetches ahead. It knows
 * no table and no format.
 */
package dev.gluejdbc.glue.fetch;
