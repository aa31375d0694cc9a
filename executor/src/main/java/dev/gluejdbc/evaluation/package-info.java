/**
 * Computes expressions over batches. NULLs, constants, dictionaries and excluded rows are dealt with here, once, so
 * that a function's kernel is a plain loop.
 */
package dev.gluejdbc.evaluation;
