/** The prompt, built on JLine: editing over several lines, history, highlighting and completion. */
package dev.gluejdbc.console.editor;
