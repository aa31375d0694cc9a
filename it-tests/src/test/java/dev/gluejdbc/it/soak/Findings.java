package dev.gluejdbc.it.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What all connections have done, how long it took, and what went wrong. */
final class Findings {
    private static final double NANOSECONDS_PER_MILLISECOND = 1e6;

    private final Map<String, List<Long>> times = new TreeMap<>();
    private int defects;

    /** Notes something that began at this {@link System#nanoTime} and has just ended. */
    synchronized void time(String what, long start) {
        times.computeIfAbsent(what, absent -> new ArrayList<>()).add(System.nanoTime() - start);
    }

    synchronized void defect(String description) {
        defects++;
        System.out.println("DEFECT " + description);
    }

    synchronized int defects() {
        return defects;
    }

    synchronized void printTimes() {
        System.out.printf("%-28s %7s %10s %10s %10s%n", "", "count", "median ms", "99% ms", "most ms");
        times.forEach((what, taken) -> {
            List<Long> sorted = taken.stream().sorted().toList();
            System.out.printf(
                    "%-28s %7d %10.0f %10.0f %10.0f%n",
                    what, sorted.size(), percentile(sorted, 50), percentile(sorted, 99), percentile(sorted, 100));
        });
    }

    private static double percentile(List<Long> sorted, int percent) {
        return sorted.get((sorted.size() - 1) * percent / 100) / NANOSECONDS_PER_MILLISECOND;
    }
}
