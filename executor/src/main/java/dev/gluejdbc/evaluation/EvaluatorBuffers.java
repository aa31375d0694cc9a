package dev.gluejdbc.evaluation;

import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.memory.WorkingMemory;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.Gatherer;
import dev.gluejdbc.vector.LongVector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The vectors and arrays of one compiled expression, which count as working memory. Each takes some 16 KB, so the parts of
 * a long CASE or OR, which run one after the other, use the same ones.
 */
final class EvaluatorBuffers {
    /** Below this, each part keeps its own, in which its constants stay spread from batch to batch. */
    private static final int MIN_SHARING_PARTS = 32;

    private record Kind(Class<?> holder, Type type) {}

    private final WorkingMemory.Share share = new WorkingMemory.Share();
    private final Map<Kind, List<Object>> made = new HashMap<>();
    private final List<FlatVector> unbounded = new ArrayList<>();

    /** How many of each kind belong to long expressions that are compiled already. */
    private final Map<Kind, Integer> retired = new HashMap<>();

    /** The same for the part that is being compiled; null outside the parts that share. */
    private @Nullable Map<Kind, Integer> taken;

    WorkingMemory.Share share() {
        return share;
    }

    /** Those of its {@linkplain #vector vectors} that hold strings or lists. */
    List<FlatVector> unbounded() {
        return unbounded;
    }

    FlatVector vector(Type type) {
        return take(FlatVector.class, type, () -> {
            FlatVector vector = counted(type);
            if (vector.hasContent()) {
                unbounded.add(vector);
            }
            return vector;
        });
    }

    LongVector truths() {
        return (LongVector) vector(SimpleType.BOOLEAN);
    }

    Gatherer gatherer(Type type) {
        return take(Gatherer.class, type, () -> new Gatherer(() -> counted(type)));
    }

    LiteralEvaluator.Spread spread(Type type) {
        return take(LiteralEvaluator.Spread.class, type, () -> new LiteralEvaluator.Spread(counted(type)));
    }

    Scratch scratch() {
        return take(Scratch.class, SimpleType.INTEGER, () -> new Scratch(share));
    }

    /** Compiles parts of which each one's result is used up before the next runs. */
    Evaluator[] inTurns(List<Expression> parts, Function<Expression, Evaluator> compiler) {
        Evaluator[] evaluators = new Evaluator[parts.size()];
        Map<Kind, Integer> outer = taken;
        Map<Kind, Integer> most = new HashMap<>();
        for (int index = 0; index < evaluators.length; index++) {
            if (parts.size() < MIN_SHARING_PARTS) {
                evaluators[index] = compiler.apply(parts.get(index));
                continue;
            }
            Map<Kind, Integer> own = new HashMap<>(outer == null ? retired : outer);
            taken = own;
            evaluators[index] = compiler.apply(parts.get(index));
            own.forEach((kind, count) -> most.merge(kind, count, Math::max));
        }
        (outer == null ? retired : outer).putAll(most);
        taken = outer;
        return evaluators;
    }

    private FlatVector counted(Type type) {
        FlatVector vector = FlatVector.of(type);
        vector.announceGrowthTo(share::growBesideOld);
        return vector;
    }

    private <T> T take(Class<T> holder, Type type, Supplier<T> maker) {
        if (taken == null) {
            return maker.get();
        }
        Kind kind = new Kind(holder, type);
        List<Object> all = made.computeIfAbsent(kind, unused -> new ArrayList<>(1));
        int index = taken.merge(kind, 1, Integer::sum) - 1;
        if (index == all.size()) {
            all.add(maker.get());
        }
        return holder.cast(all.get(index));
    }
}
