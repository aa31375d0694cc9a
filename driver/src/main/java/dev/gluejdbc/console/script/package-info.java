/** What the console reads: statements and its own commands, and how text is cut into them. */
package dev.gluejdbc.console.script;
