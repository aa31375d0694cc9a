package dev.gluejdbc.binder;

import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.grammar.ExpressionSyntax;
import dev.gluejdbc.grammar.Position;
import dev.gluejdbc.grammar.SqlParser;
import dev.gluejdbc.grammar.StatementSize;
import java.util.IdentityHashMap;

/**
 * Counts what binding one statement builds. Views, WITH queries, aliases and COLUMNS make a short text stand for a large
 * tree, so the limits of the parser do not bound it.
 */
final class Effort {
    /** What a query counts for beside one part of an expression. */
    private static final int QUERY_PARTS = 10;

    /** However large the heap is. Reading a view, or running a query for its values, counts as ten. */
    private static final int MAX_QUERIES = 100_000;

    static final int COSTLY_QUERY = 10;

    /** However large the heap is, a text that doubles at each level is to be refused within seconds. */
    private static final int MAX_PARTS = Math.min(StatementSize.MAX_TOKENS, 10_000_000);

    /** With its syntax, and the optimizer's copies of it. */
    private static final int BYTES_PER_PART = 128;

    /** Queries, tables and expressions within each other, through all views and WITH queries. */
    private static final int MAX_DEPTH = 20_000;

    /** What the parser admits, with the casts that binding adds. Only aliases lead further. */
    private static final int MAX_EXPRESSION_DEPTH = 5 * SqlParser.MAX_DEPTH;

    /** Copies of copies multiply. Beyond these, NOT MATERIALIZED queries are shared like others. */
    private static final int MAX_COPIES = 200;

    /** Of an expression as later stages walk it, which meet a shared part once for each use. */
    private record Size(long parts, int depth) {
        static final Size LEAF = new Size(1, 1);
    }

    private final TreeMemory memory;
    private final IdentityHashMap<Expression, Size> sizes = new IdentityHashMap<>();
    private final IdentityHashMap<ExpressionSyntax, String> labels = new IdentityHashMap<>();
    private long parts;
    private int depth;
    private int queries;
    private int copies;

    Effort(TreeMemory memory) {
        this.memory = memory;
    }

    TreeMemory memory() {
        return memory;
    }

    /** Goes one level down, and returns the count so far. */
    long enter(Position position) {
        if (++depth > MAX_DEPTH) {
            throw Errors.at(
                    position,
                    SqlState.LIMIT_EXCEEDED,
                    "With its views and WITH queries, the statement nests more than %d levels deep. Store a part of it in a table."
                            .formatted(MAX_DEPTH));
        }
        return parts;
    }

    void leave() {
        depth--;
    }

    /** Comes back from an expression, which counts for its size if binding it has taken less. */
    void leave(long countAtEntry, Expression bound, Position position) {
        leave();
        Size size = sizeOf(bound);
        if (size.depth > MAX_EXPRESSION_DEPTH) {
            throw Errors.at(
                    position,
                    SqlState.LIMIT_EXCEEDED,
                    "With its aliases spelled out, this expression nests more than %d levels deep. Compute a part in a subquery."
                            .formatted(MAX_EXPRESSION_DEPTH));
        }
        spend(Math.max(1, countAtEntry + size.parts - parts), position);
    }

    void spend(long more, Position position) {

        parts += more;
        if (parts > MAX_PARTS) {
            throw Errors.at(
                    position,
                    SqlState.LIMIT_EXCEEDED,
                    "With its views, aliases and stars spelled out, the statement has more than %d parts. Split it into steps."
                            .formatted(MAX_PARTS));
        }
        memory.add(more * BYTES_PER_PART);
    }

    void spendQueries(int count, Position position) {
        queries += count;
        if (queries > MAX_QUERIES) {
            throw Errors.at(
                    position,
                    SqlState.LIMIT_EXCEEDED,
                    "With its views spelled out, the statement has more than %d queries. Split it into steps."
                            .formatted(MAX_QUERIES));
        }
        spend(QUERY_PARTS, position);
    }

    /** A query that is bound many times, as through a named window, spells each of its labels once. */
    String labelOf(ExpressionSyntax syntax) {
        return labels.computeIfAbsent(syntax, ExpressionLabel::of);
    }

    long partsOf(Expression expression) {
        return sizeOf(expression).parts;
    }

    /** Whether a NOT MATERIALIZED query may be bound once more. */
    boolean allowsCopy() {
        return ++copies <= MAX_COPIES;
    }

    private Size sizeOf(Expression expression) {
        Size size = expression instanceof Column || expression instanceof Literal ? Size.LEAF : sizes.get(expression);
        if (size == null) {
            size = Size.LEAF;
            for (Expression child : expression.children()) {
                Size inner = sizeOf(child);
                size = new Size(size.parts + inner.parts, Math.max(size.depth, inner.depth + 1));
            }
            sizes.put(expression, size);
        }
        return size;
    }
}
