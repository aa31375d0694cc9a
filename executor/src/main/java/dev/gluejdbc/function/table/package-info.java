/** The table functions that need no storage. */
package dev.gluejdbc.function.table;
