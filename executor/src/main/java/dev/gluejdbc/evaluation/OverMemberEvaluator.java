package dev.gluejdbc.evaluation;

import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Member;
import dev.gluejdbc.vector.Batch;
import dev.gluejdbc.vector.DictionaryVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Vector;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A function of one member of a struct column. Where that member is a dictionary, it is treated as a column of its own. */
final class OverMemberEvaluator extends Evaluator {
    private final MemberEvaluator member;
    private final Evaluator ofMember;
    private final Evaluator ofStruct;

    /** Both compute the function: one from a batch of just the member, the other from the batch that it is given. */
    OverMemberEvaluator(MemberEvaluator member, Evaluator ofMember, Evaluator ofStruct) {
        this.member = member;
        this.ofMember = ofMember;
        this.ofStruct = ofStruct;
    }

    /** The member, however deep in a column, that is all that the expression reads; null if there is no such one. */
    static @Nullable Member soleMemberOf(Expression expression) {
        Set<Expression> inputs = new HashSet<>();
        collectInputs(expression, inputs);
        return inputs.size() == 1 && inputs.iterator().next() instanceof Member sole ? sole : null;
    }

    static Expression replace(Expression expression, Member member, Column column) {
        return expression.equals(member) ? column : expression.mapChildren(child -> replace(child, member, column));
    }

    @Override
    public Vector evaluate(Batch batch) {
        Batch narrow = narrow(batch);
        return narrow == null ? ofStruct.evaluate(batch) : ofMember.evaluate(narrow);
    }

    @Override
    public FlatVector flat(Batch batch, int @Nullable [] rows, int count) {
        Batch narrow = narrow(batch);
        return narrow == null ? ofStruct.flat(batch, rows, count) : ofMember.flat(narrow, rows, count);
    }

    @Override
    public int select(Batch batch, int @Nullable [] rows, int count, int[] selected) {
        Batch narrow = narrow(batch);
        return narrow == null
                ? ofStruct.select(batch, rows, count, selected)
                : ofMember.select(narrow, rows, count, selected);
    }

    private @Nullable Batch narrow(Batch batch) {
        DictionaryVector encoded = member.dictionary(batch);
        return encoded == null ? null : new Batch(batch.size(), encoded);
    }

    private static void collectInputs(Expression expression, Set<Expression> inputs) {
        if (isColumnOrPart(expression)) {
            inputs.add(expression);
        } else {
            expression.children().forEach(child -> collectInputs(child, inputs));
        }
    }

    private static boolean isColumnOrPart(Expression expression) {
        return expression instanceof Column || (expression instanceof Member part && isColumnOrPart(part.input()));
    }
}
