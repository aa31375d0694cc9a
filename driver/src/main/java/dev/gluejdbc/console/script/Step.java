package dev.gluejdbc.console.script;

/**
 * A statement, or a command to the console.
 *
 * @param comments those that come before it
 * @param line on which its text starts, from 1
 * @param indent the characters before it on that line
 */
public record Step(String comments, String text, boolean isCommand, int line, int indent) {}
