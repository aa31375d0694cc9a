package dev.gluejdbc.evaluation;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Call;
import dev.gluejdbc.expression.Case;
import dev.gluejdbc.expression.Cast;
import dev.gluejdbc.expression.Coalesce;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.ColumnList;
import dev.gluejdbc.expression.Comparison;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.InList;
import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.expression.Member;
import dev.gluejdbc.expression.Not;
import dev.gluejdbc.expression.Or;
import dev.gluejdbc.type.StructType;
import dev.gluejdbc.vector.FlatVector;
import java.util.List;

/** Turns an expression tree into a tree of evaluators. */
final class EvaluatorCompiler {
    /** Whose dictionaries are still to be looked for. Below a function that runs once per entry, all values are flat. */
    private enum Dictionaries {
        OF_COLUMNS,
        OF_MEMBERS,
        NONE
    }

    private final ColumnList layout;
    private final Dictionaries dictionaries;
    private final EvaluatorBuffers buffers;

    private EvaluatorCompiler(ColumnList layout, Dictionaries dictionaries, EvaluatorBuffers buffers) {
        this.layout = layout;
        this.dictionaries = dictionaries;
        this.buffers = buffers;
    }

    static Evaluator compile(Expression expression, ColumnList layout) {
        EvaluatorBuffers buffers = new EvaluatorBuffers();
        Evaluator root = new CountedEvaluator(
                new EvaluatorCompiler(layout, Dictionaries.OF_COLUMNS, buffers).compile(expression), buffers);
        // A result that is itself a string or a list gets no smaller by being computed in slices. Its caller must cut
        // the batch.
        return buffers.unbounded().isEmpty() || FlatVector.of(expression.type()).hasContent()
                ? root
                : new PacedEvaluator(root, expression.type(), buffers);
    }

    private Evaluator compile(Expression expression) {
        if (expression instanceof Column column) {
            return new ColumnEvaluator(layout.positionOf(column), column.type(), buffers);
        }
        if (expression instanceof Literal literal) {
            return new LiteralEvaluator(literal, buffers);
        }
        if (dictionaries == Dictionaries.OF_COLUMNS && !expression.canFail() && !expression.isVolatile()) {
            List<Column> columns = List.copyOf(expression.columns());
            if (columns.size() == 1) {
                Dictionaries within =
                        columns.get(0).type() instanceof StructType ? Dictionaries.OF_MEMBERS : Dictionaries.NONE;
                Evaluator direct = new EvaluatorCompiler(ColumnList.of(columns), within, buffers).compile(expression);
                return new PerEntryEvaluator(layout.positionOf(columns.get(0)), direct, expression.type(), buffers);
            }
        }
        Member member = dictionaries == Dictionaries.OF_MEMBERS ? OverMemberEvaluator.soleMemberOf(expression) : null;
        if (member != null && !member.equals(expression) && !member.type().isNested()) {
            return compileOverMember(expression, member);
        }
        if (expression instanceof InList in) {
            return compileInList(in);
        }
        if (expression instanceof And || expression instanceof Or) {
            return new LogicalEvaluator(
                    expression instanceof Or, buffers.inTurns(expression.children(), this::compile), buffers);
        }
        if (expression instanceof Case) {
            return new CaseEvaluator(expression.type(), buffers.inTurns(expression.children(), this::compile), buffers);
        }
        if (expression instanceof Coalesce) {
            return new CoalesceEvaluator(
                    expression.type(), buffers.inTurns(expression.children(), this::compile), buffers);
        }
        return compileOperation(expression);
    }

    /** One that needs all its inputs at once. */
    private Evaluator compileOperation(Expression expression) {
        List<Expression> children = expression.children();
        Evaluator[] inputs = new Evaluator[children.size()];
        for (int index = 0; index < inputs.length; index++) {
            inputs[index] = compile(children.get(index));
        }
        if (expression instanceof Call call) {
            return new CallEvaluator(call.function(), children, inputs, buffers);
        }
        if (expression instanceof Cast cast) {
            return new CallEvaluator(cast.function(), children, inputs, buffers);
        }
        if (expression instanceof Comparison comparison) {
            return LongRangeEvaluator.matches(comparison)
                    ? new LongRangeEvaluator(comparison, inputs[0], buffers)
                    : new ComparisonEvaluator(comparison.operator(), inputs[0], inputs[1], buffers);
        }
        if (expression instanceof Member member) {
            return new MemberEvaluator(member, inputs[0], buffers);
        }
        return expression instanceof Not
                ? new NotEvaluator(inputs[0], buffers)
                : new IsNullEvaluator(inputs[0], buffers);
    }

    private Evaluator compileOverMember(Expression expression, Member member) {
        Column column = new Column(0, member.name(), member.type());
        EvaluatorCompiler plain = new EvaluatorCompiler(layout, Dictionaries.NONE, buffers);
        return new OverMemberEvaluator(
                new MemberEvaluator(member, plain.compile(member.input()), buffers),
                new EvaluatorCompiler(ColumnList.of(List.of(column)), Dictionaries.OF_COLUMNS, buffers)
                        .compile(OverMemberEvaluator.replace(expression, member, column)),
                plain.compile(expression));
    }

    private Evaluator compileInList(InList in) {
        Evaluator input = compile(in.input());
        return in.candidates().areConstant()
                ? new InSetEvaluator(input, in.candidates().asSet(), buffers)
                : new InListEvaluator(input, buffers.inTurns(in.candidates(), this::compile), buffers);
    }
}
