/**
 * How the engine fails. Everything a user can cause is a {@link dev.gluejdbc.error.QueryException} with a SQLState;
 * any other exception that escapes is our bug.
 */
package dev.gluejdbc.error;
