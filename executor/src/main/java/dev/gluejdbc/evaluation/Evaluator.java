package dev.gluejdbc.evaluation;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.ColumnList;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.memory.WorkingMemory;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.ListVector;
import dev.gluejdbc.vector.LongVector;
import dev.gluejdbc.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression compiled for one thread. Its results are valid until it is next called.
 *
 * <p>Each method takes a selection: {@code count} rows of the batch, listed in ascending order in {@code rows}, or its
 * first rows if that is null. A result has one row for each selected row.
 */
public abstract class Evaluator {

    private static final int SMALL_CONSTANT_BYTES = 256;

    private record Boxed(@Nullable Object value, long bytes) {}

    Evaluator() {}

    /** Compiles an expression over batches that hold the given columns. */
    public static Evaluator of(Expression expression, List<Column> layout) {
        return EvaluatorCompiler.compile(expression, ColumnList.of(layout));
    }

    /** The value of an expression that reads no column. */
    public static Literal constant(Expression expression) {
        if (expression instanceof Literal literal) {
            return literal;
        }
        Boxed result = WorkingMemory.briefly(() -> {
            FlatVector value = of(expression, List.of()).flat(new Batch(1), null, 1);
            long bytes = value.contentBytes(0) * (expression.type().isNested() ? ListVector.BOXING_FACTOR : 1);
            WorkingMemory.requireRoom(bytes);
            return new Boxed(value.get(0), bytes);
        });
        // It becomes part of a plan. A small one takes no more than the text that it came from.
        WorkingMemory.keep(Math.max(0, result.bytes - SMALL_CONSTANT_BYTES));
        return new Literal(expression.type(), result.value);
    }

    /** The value in every row, in whichever encoding is cheapest. */
    public Vector evaluate(Batch batch) {
        return flat(batch, null, batch.size());
    }

    public abstract FlatVector flat(Batch batch, int @Nullable [] rows, int count);

    /**
     * Lists the selected rows for which this boolean is true, and returns how many they are.
     *
     * @param selected may be the same array as {@code rows}
     */
    public int select(Batch batch, int @Nullable [] rows, int count, int[] selected) {
        return listTrueRows((LongVector) flat(batch, rows, count), rows, count, selected);
    }

    /** The vectors to which it writes strings and lists, for as many rows at once as it is given. */
    List<FlatVector> unboundedBuffers() {
        return List.of();
    }

    static int listTrueRows(LongVector truth, int @Nullable [] rows, int count, int[] selected) {
        long[] values = truth.values();
        boolean[] nulls = truth.nulls();
        int kept = 0;
        // Writing before testing leaves the processor no branch to mispredict.
        for (int index = 0; index < count; index++) {
            selected[kept] = rows == null ? index : rows[index];
            kept += nulls != null && nulls[index] ? 0 : (int) values[index];
        }
        return kept;
    }
}
