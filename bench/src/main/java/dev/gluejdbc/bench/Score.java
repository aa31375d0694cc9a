package dev.gluejdbc.bench;

import java.io.Serializable;

/**
 * Our time over a peer's, which is NaN if either side failed a query.
 *
 * @param worstQuery empty where the work is one statement
 */
record Score(double ratio, String worstQuery, double worstRatio) implements Serializable {
    boolean failed() {
        return Double.isNaN(ratio);
    }
}
