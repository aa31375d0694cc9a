/**
 * Writes results for people and for pipes. Each format holds at most a page of rows, so a result can be of any size.
 * Scripts use this package, so it does without JLine, which would slow their start.
 */
package dev.gluejdbc.console.output;
