/** Ways to look keys up a batch at a time, all in flat primitive arrays. Joins and aggregations share them. */
package dev.gluejdbc.execution.hash;
