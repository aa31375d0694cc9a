package dev.gluejdbc.execution.hash;

import dev.gluejdbc.execution.rows.Chunk;
import dev.gluejdbc.type.Type;

/**
 * One key column of some rows, which may be read more than once.
 *
 * @param maxBytes the most that a set of them may take
 */
public record KeyValues(Type type, Iterable<Chunk> chunks, int column, long size, long maxBytes) {}
