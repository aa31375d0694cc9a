package dev.gluejdbc.grammar;

/** How large a statement or script may be. Its trees are not reserved piece by piece, so the limits follow the heap. */
public final class StatementSize {
    private static final long HEAP_BYTES = Math.min(Runtime.getRuntime().maxMemory(), 16L << 30);

    /** The text is copied for the lexer, for its strings' values and for the labels of the result. */
    public static final int MAX_CHARACTERS = (int) (HEAP_BYTES / 32);

    /** A token takes up to 250 bytes with its share of the trees. */
    public static final int MAX_TOKENS = (int) (HEAP_BYTES / 384);

    /** A statement takes memory of its own, however short it is. */
    static final int TOKENS_PER_SEMICOLON = 8;

    private StatementSize() {}

    static SyntaxException exceeded(int limit, String unit, Position position) {
        return SyntaxException.tooLarge(
                position,
                "The SQL text has more than %d %s, which is the most for this Java heap. Split it, or raise -Xmx."
                        .formatted(limit, unit));
    }
}
