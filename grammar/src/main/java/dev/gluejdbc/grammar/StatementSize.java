package dev.gluejdbc.grammar;

/** How large a statement or script may be. The limits follow the heap, so that the largest fits the half that the driver may use. */
public final class StatementSize {
    private static final long HEAP_BYTES = Math.min(Runtime.getRuntime().maxMemory(), 16L << 30);

    /** The text is copied for the lexer, for its strings' values and for the labels of the result. */
    public static final int MAX_CHARACTERS = (int) (HEAP_BYTES / 32);

    /** Rows of a long VALUES list that hold only literals count for next to nothing; see {@link RowPacker}. */
    public static final int MAX_TOKENS = (int) (HEAP_BYTES / 384);

    /** A statement takes memory of its own, however short it is. */
    static final int TOKENS_PER_SEMICOLON = 8;

    static final int BYTES_PER_CHARACTER = 3;

    /** With its share of the trees, in ordinary SQL. The densest takes 250, for which the rest of the heap has room. */
    static final int BYTES_PER_TOKEN = 150;

    private StatementSize() {}

    static SyntaxException exceeded(int limit, String unit, Position position) {
        return SyntaxException.tooLarge(
                position,
                "The SQL text has more than %d %s, which is the most for this Java heap. Split it, or raise -Xmx."
                        .formatted(limit, unit));
    }
}
