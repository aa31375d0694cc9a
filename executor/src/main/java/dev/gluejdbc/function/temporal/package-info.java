/**
 * The families of date and time functions. They work on wall-clock timestamps; a TIMESTAMPTZ is first moved to the clock of
 * the statement's zone.
 */
package dev.gluejdbc.function.temporal;
