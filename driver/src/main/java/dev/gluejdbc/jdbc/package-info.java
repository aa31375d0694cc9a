/**
 * {@code java.sql} over a {@link dev.gluejdbc.session.Session}.
 *
 * <p>JDBC's interfaces are wide, so each is built in layers: abstract bases hold the refusals and the constant answers,
 * and the {@code Glue} class at the bottom holds what does work. Every call into the engine goes through {@code
 * Failures}, so that only a {@link java.sql.SQLException} with a SQLState leaves the driver. The subpackages open a connection,
 * describe the catalogs and convert values.
 */
package dev.gluejdbc.jdbc;
