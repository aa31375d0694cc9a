package dev.gluejdbc.formats.parquet;

import dev.gluejdbc.type.Type;

/**
 * A top-level column that we can read.
 *
 * @param leaf its place among each row group's column chunks
 * @param width the bytes that a value takes, or 0 if that varies
 */
record LeafColumn(
        int leaf,
        PhysicalType physical,
        int width,
        boolean optional,
        Annotation annotation,
        Type type,
        ValueDecoder decoder) {}
