package dev.gluejdbc.grammar;

import dev.gluejdbc.grammar.generated.SqlGrammar;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.PredictionContextCache;
import org.antlr.v4.runtime.dfa.DFA;

/**
 * What ANTLR has learned about choosing between alternatives. It makes parsing fast, but grows with each new shape of
 * statement, and ANTLR's own static copy never shrinks. This one starts afresh when it has grown large.
 */
final class PredictionCache {
    /** The 22 queries of TPC-H need about 300. */
    private static final int MAX_STATES = 5_000;

    private static final AtomicReference<PredictionCache> CURRENT = new AtomicReference<>(new PredictionCache());

    private final PredictionContextCache contexts = new PredictionContextCache();
    private final DFA[] decisions = IntStream.range(0, SqlGrammar._ATN.getNumberOfDecisions())
            .mapToObj(decision -> new DFA(SqlGrammar._ATN.getDecisionState(decision), decision))
            .toArray(DFA[]::new);

    private PredictionCache() {}

    static PredictionCache current() {
        return Objects.requireNonNull(CURRENT.get());
    }

    ParserATNSimulator newSimulator(SqlGrammar parser) {
        return new DepthLimitedPrediction(parser, decisions, contexts);
    }

    /** The sizes are read without ANTLR's locks: a stale one only delays this until the next statement. */
    void discardIfLarge() {
        if (Arrays.stream(decisions)
                        .mapToInt(decision -> decision.states.size())
                        .sum()
                > MAX_STATES) {
            CURRENT.compareAndSet(this, new PredictionCache());
        }
    }
}
