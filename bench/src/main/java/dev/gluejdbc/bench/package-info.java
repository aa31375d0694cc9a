/**
 * The driver's speed beside DuckDB, Trino and its own earlier builds. {@code Benchmark} is the command. A {@code Dataset}
 * writes the files and a {@code Stage} lays them out. A {@code Contest} hands each {@code Engine} a {@code Job} to run in a
 * JVM of its own, and prints a {@code Report}. {@code Targets} boils reports down to a {@code Scoreboard} and its {@code
 * Chart}. The tests use the same data, queries and comparison at a small scale.
 */
package dev.gluejdbc.bench;
