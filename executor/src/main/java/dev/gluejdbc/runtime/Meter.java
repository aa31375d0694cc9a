package dev.gluejdbc.runtime;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Counts what a statement, or one of its scans, has cost so far. It is told of files and requests, never of rows. */
public final class Meter {
    private final @Nullable Meter whole;
    private final Map<Cost, AtomicLong> counts = new EnumMap<>(Cost.class);

    public Meter() {
        this(null);
    }

    private Meter(@Nullable Meter whole) {
        this.whole = whole;
        for (Cost cost : Cost.values()) {
            counts.put(cost, new AtomicLong());
        }
    }

    /** A meter for part of the work, whose counts are added to this one's too. */
    public Meter part() {
        return new Meter(this);
    }

    /** The meter of the whole statement. */
    public Meter total() {
        return whole == null ? this : whole.total();
    }

    public void add(Cost cost, long amount) {
        if (whole != null) {
            whole.add(cost, amount);
        }
        countOf(cost).addAndGet(amount);
    }

    public long get(Cost cost) {
        return countOf(cost).get();
    }

    private AtomicLong countOf(Cost cost) {
        return Objects.requireNonNull(counts.get(cost));
    }
}
