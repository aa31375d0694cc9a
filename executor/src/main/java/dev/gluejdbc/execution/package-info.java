/**
 * Runs an optimized plan. {@link dev.gluejdbc.execution.PhysicalPlanner} turns it into nodes, the nodes start pipelines
 * on the shared workers, and the rows reach the caller through a {@link dev.gluejdbc.execution.ResultStream}. The nodes
 * that only stream are here; those that hold rows have packages of their own.
 */
package dev.gluejdbc.execution;
