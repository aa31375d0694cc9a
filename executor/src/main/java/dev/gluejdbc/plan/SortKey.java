package dev.gluejdbc.plan;

import dev.gluejdbc.expression.Column;

/** Where NULLs go does not depend on the direction. */
public record SortKey(Column column, boolean descending, boolean nullsFirst) {}
