package dev.gluejdbc.bench;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What became of one query over all passes.
 *
 * @param seconds the time of each pass that gave the right answer
 * @param failure the error or the wrong answer, after which the query ran no more
 */
record Measurement(List<Double> seconds, @Nullable String failure) implements Serializable {
    static final Measurement NONE = new Measurement(List.of(), null);

    Measurement withPass(double time) {
        return new Measurement(Stream.concat(seconds.stream(), Stream.of(time)).toList(), null);
    }

    /** With one more pass, which counts only if its answer is right. */
    Measurement withPass(double time, Answer answer, Answer expected) {
        return answer.differenceFrom(expected)
                .map(difference -> failed("wrong answer: " + difference))
                .orElseGet(() -> withPass(time));
    }

    /** With the passes of another JVM. A failure in either is the failure of both. */
    Measurement plus(Measurement other) {
        if (failure != null || other.failure != null) {
            return failure != null ? this : other;
        }
        return new Measurement(
                Stream.concat(seconds.stream(), other.seconds.stream()).toList(), null);
    }

    static Measurement failed(String failure) {
        return new Measurement(List.of(), failure);
    }

    /** NaN, like {@link #best}, where there is no figure. */
    double first() {
        return seconds.isEmpty() ? Double.NaN : seconds.get(0);
    }

    double best() {
        return seconds.stream().min(Comparator.naturalOrder()).orElse(Double.NaN);
    }
}
