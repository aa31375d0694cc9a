/** How a value of one type becomes a value of another: rounding, range checks and the reading of text. */
package dev.gluejdbc.function.cast;
