package dev.gluejdbc.compose;

import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** Spoils a share of the requests, each with one {@link Fault}. A seed gives the same faults, in order of arrival. */
public final class Faults {
    public static final Set<Fault> ALL = Collections.unmodifiableSet(EnumSet.allOf(Fault.class));

    /** Those that cost the client no timeout. */
    public static final Set<Fault> QUICK =
            ALL.stream().filter(fault -> !fault.isStall()).collect(Collectors.toUnmodifiableSet());

    /** A stall costs a whole timeout, so each other fault is drawn this many times as often. */
    private static final int QUICK_WEIGHT = 4;

    private final SplittableRandom random;
    private final double rate;
    private final List<Fault> lots;
    private final Map<Fault, Integer> injected = new EnumMap<>(Fault.class);
    private int requests;

    /** @param rate the share of the requests to spoil, from 0 to 1 */
    public Faults(long seed, double rate, Collection<Fault> kinds) {
        this.random = new SplittableRandom(seed);
        this.rate = rate;
        this.lots = kinds.stream()
                .sorted()
                .flatMap(fault -> Collections.nCopies(fault.isStall() ? 1 : QUICK_WEIGHT, fault).stream())
                .toList();
    }

    /** Spoils some requests and leaves the others to {@code server}. Several proxies may share these faults. */
    public Interceptor before(Interceptor server) {
        return (request, upstream) ->
                draw().map(fault -> fault.before(server)).orElse(server).answer(request, upstream);
    }

    private synchronized Optional<Fault> draw() {
        requests++;
        if (random.nextDouble() >= rate) {
            return Optional.empty();
        }
        Fault fault = lots.get(random.nextInt(lots.size()));
        injected.merge(fault, 1, Integer::sum);
        return Optional.of(fault);
    }

    /** How often each fault has struck. */
    public synchronized Map<Fault, Integer> injected() {
        return new EnumMap<>(injected);
    }

    @Override
    public synchronized String toString() {
        int spoiled = injected.values().stream().mapToInt(Integer::intValue).sum();
        return "%d of %d requests spoiled: %s".formatted(spoiled, requests, injected);
    }
}
