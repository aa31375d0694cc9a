/** Turns a statement's rows into files within bounded memory, and removes them again if the statement fails. */
package dev.gluejdbc.glue.write;
