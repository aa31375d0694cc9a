/**
 * The sqllogictest runner. A {@code Script} is a parsed file from {@code it-tests/sql}, and a {@code Runner} plays it on
 * one {@code Target}. {@code docs/testing.md} describes the format.
 */
package dev.gluejdbc.it.slt;
