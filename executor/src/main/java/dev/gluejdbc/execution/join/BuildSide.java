package dev.gluejdbc.execution.join;

import dev.gluejdbc.runtime.Reservation;
import org.jspecify.annotations.Nullable;

/** A join's indexed rows, and the memory that they take. */
record BuildSide(JoinTable table, @Nullable BoundIndex bounds, Reservation memory) {}
