package dev.gluejdbc.execution.join;

import org.jspecify.annotations.Nullable;

/**
 * How the rows in memory stand to the whole build side.
 *
 * @param ofMore whether the whole is on disk, and so has rows even if these are none
 * @param ofNullKey whether some row of the whole is known to have NULL as its first key
 * @param carried what the probe rows have met in other slices, if they are to meet more than one
 * @param isLast whether no later slice can hold a partner
 */
record Portion(boolean ofMore, boolean ofNullKey, @Nullable CarriedMatches carried, boolean isLast) {
    static final Portion WHOLE = new Portion(false, false, null, true);
}
