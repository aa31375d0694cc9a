/** The families of operators and of numeric and general functions. */
package dev.gluejdbc.function.scalar;
