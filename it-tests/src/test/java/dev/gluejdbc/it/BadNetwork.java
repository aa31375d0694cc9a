package dev.gluejdbc.it;

import dev.gluejdbc.compose.Faults;
import java.util.Optional;

/** The faults that {@code -Dfail.rate} and {@code -Dfail.seed} put between the servers and the SQL tests or TPC-H. */
public final class BadNetwork {
    public static final String RATE = "fail.rate";
    public static final String SEED = "fail.seed";

    /** For the driver's URL, so that a stall does not take a minute. moto needs over a second for some listings. */
    public static final String SHORT_SILENCE = "&network_timeout_millis=3000";

    private BadNetwork() {}

    /** The same for the whole JVM, and empty unless a rate is given. */
    public static Optional<Faults> faults() {
        return Asked.FAULTS;
    }

    private static final class Asked {
        static final Optional<Faults> FAULTS = Optional.ofNullable(System.getProperty(RATE))
                .map(rate -> new Faults(Long.getLong(SEED, 1), Double.parseDouble(rate), Faults.ALL));
    }
}
