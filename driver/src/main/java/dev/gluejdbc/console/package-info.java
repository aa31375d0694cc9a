/**
 * The command line of the jar. It runs SQL through JDBC, as any other client would.
 *
 * <p>{@code StatementReader} cuts a script, or what was typed, into steps, and {@code Shell} runs them. Only {@code
 * Conversation} and the {@code editor} package use JLine, so that a script starts without loading it.
 */
package dev.gluejdbc.console;
