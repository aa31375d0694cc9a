/** Accounts for the memory that expressions take while they are computed. What operators keep, they reserve themselves. */
package dev.gluejdbc.memory;
