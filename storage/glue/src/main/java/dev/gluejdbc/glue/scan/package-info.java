/**
 * Reads files as one ordered stream, in which listings, footers and data are all in flight at once.
 *
 * <pre>
 * directories -> DirectoryFiles -> files -> FileReader -> pieces -> SplitStream -> splits -> batches
 *                (listings)                 (footers)               (data)                   (decoding)
 * </pre>
 *
 * <p>Each stage keeps a window of requests ahead of its reader. Network threads only copy bytes; parsing and decoding
 * happen on the workers. On the local disk there is no reading ahead, and each worker reads its own split.
 */
package dev.gluejdbc.glue.scan;
