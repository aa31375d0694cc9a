/**
 * How batches move. A pipeline is a source of splits, a chain of operators and a sink. Each of its workers takes a
 * split, pushes the split's batches through its own copy of the operators, and takes the next.
 *
 * <p>A worker never waits. When a source has nothing yet or a sink is full, the worker parks on a future and its thread
 * goes to other work; it also gives the thread up after a short turn, so statements share the cores.
 */
package dev.gluejdbc.execution.pipeline;
