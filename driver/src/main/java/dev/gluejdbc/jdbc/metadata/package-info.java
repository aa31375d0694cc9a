/** {@link java.sql.DatabaseMetaData}, in layers: constant answers first, then the listings that ask a catalog. */
package dev.gluejdbc.jdbc.metadata;
