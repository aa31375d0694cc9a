/**
 * TPC-H beside DuckDB. {@code Benchmark} is the command. It has {@code TpchData} write the files and {@code TpchLake}
 * put them on the servers, hands each {@code Engine} a {@code Job} to run in a JVM of its own, and prints a {@code
 * Report}. The tests use the same data, queries and comparison at a small scale.
 */
package dev.gluejdbc.bench;
