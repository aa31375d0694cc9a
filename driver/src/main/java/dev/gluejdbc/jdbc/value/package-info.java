/** JDBC's types, and its conversions between SQL's values and Java's in both directions. */
package dev.gluejdbc.jdbc.value;
