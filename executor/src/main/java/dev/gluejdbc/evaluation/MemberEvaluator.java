package dev.gluejdbc.evaluation;

import dev.gluejdbc.expression.Member;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.StructVector;
import org.jspecify.annotations.Nullable;

/** A struct's member. It is the member's own vector unless some struct is NULL. */
final class MemberEvaluator extends Evaluator {
    private final Evaluator input;
    private final int index;
    private final FlatVector result;
    private final Scratch scratch;

    MemberEvaluator(Member member, Evaluator input, EvaluatorBuffers buffers) {
        this.input = input;
        scratch = buffers.scratch();
        index = member.index();
        result = buffers.vector(member.type());
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        StructVector structs = (StructVector) input.flat(batch, rows, count);
        boolean[] nulls = structs.nulls();
        if (nulls == null) {
            return structs.member(index);
        }
        int[] sources = scratch.atLeast(count);
        for (int row = 0; row < count; row++) {
            sources[row] = row;
        }
        result.gather(structs.member(index), sources, count);
        result.addNulls(structs, count);
        return result;
    }
}
