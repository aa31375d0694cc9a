/** Plumbing for work that waits: futures that pass cancellation on, and the cache of catalog entries and listings. */
package dev.gluejdbc.glue.io;
