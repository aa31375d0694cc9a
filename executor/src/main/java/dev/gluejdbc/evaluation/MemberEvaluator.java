package dev.gluejdbc.evaluation;

import dev.gluejdbc.expression.Member;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.StructVector;
import dev.gluejdbc.vector.Vector;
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
    public Vector evaluate(Batch batch) {
        StructVector structs = (StructVector) input.flat(batch, null, batch.size());
        DictionaryVector encoded = dictionaryIn(structs, batch.size());
        return encoded != null ? encoded : flatIn(structs, batch.size());
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        return flatIn((StructVector) input.flat(batch, rows, count), count);
    }

    /** Null unless the member is a dictionary. */
    @Nullable
    DictionaryVector dictionary(Batch batch) {
        return input.evaluate(batch) instanceof StructVector structs ? dictionaryIn(structs, batch.size()) : null;
    }

    private @Nullable DictionaryVector dictionaryIn(StructVector structs, int count) {
        if (!(structs.encodedMember(index) instanceof DictionaryVector encoded)) {
            return null;
        }
        boolean[] nulls = structs.nulls();
        for (int row = 0; nulls != null && row < count; row++) {
            if (nulls[row] && !encoded.isNull(row)) {
                return null;
            }
        }
        return encoded;
    }

    private FlatVector flatIn(StructVector structs, int count) {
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
