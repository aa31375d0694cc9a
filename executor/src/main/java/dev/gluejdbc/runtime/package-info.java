/**
 * What a running statement lives on: threads, memory, settings and cancellation. A {@link
 * dev.gluejdbc.runtime.SharedRuntime} serves all connections of the JVM, and a {@link dev.gluejdbc.runtime.QueryContext}
 * one statement.
 */
package dev.gluejdbc.runtime;
