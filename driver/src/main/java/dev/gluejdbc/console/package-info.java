/** The command line of the jar. It runs SQL through JDBC, as any other client would. */
package dev.gluejdbc.console;
