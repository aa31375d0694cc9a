/** From a URL and its properties to an open connection, and the log that they ask for. */
package dev.gluejdbc.jdbc.connect;
