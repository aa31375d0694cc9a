/**
 * The hash join, for every kind of join and with either side in memory. A join without keys is the case of one key that
 * all rows share.
 *
 * <p>{@link dev.gluejdbc.execution.join.JoinShape} restates the plan's left and right as probe and build. The build
 * side is collected and indexed, its keys go to the probe side's scans as hints, and the probe side streams past. A build
 * side that outgrows memory makes it a {@link dev.gluejdbc.execution.join.SpilledJoin}.
 */
package dev.gluejdbc.execution.join;
