/**
 * Rows on disk for the length of a statement: a private file, and the bytes that vectors become in it. Nothing here
 * outlives the process, so the encoding may change at any time.
 */
package dev.gluejdbc.spill;
