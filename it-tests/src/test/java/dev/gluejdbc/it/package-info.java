/**
 * Black-box tests of {@code driver/target/glue-jdbc.jar}. They see it as a user does: through JDBC from a class loader
 * of its own, or as a program. What it should answer comes from DuckDB, and what it stored or asked for is read from
 * the servers.
 */
package dev.gluejdbc.it;
