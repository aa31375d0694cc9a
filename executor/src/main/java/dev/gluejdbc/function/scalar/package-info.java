/** The families of operators and of numeric, string and general functions. */
package dev.gluejdbc.function.scalar;
