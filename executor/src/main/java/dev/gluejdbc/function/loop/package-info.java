/**
 * The few loops that all scalar functions share. {@link dev.gluejdbc.function.loop.Kernels} turns a lambda over one row
 * into a kernel over a vector.
 */
package dev.gluejdbc.function.loop;
