package dev.gluejdbc.optimizer.filter;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.optimizer.scalar.Simplifier;
import dev.gluejdbc.optimizer.tree.Terms;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Shares out a join's condition, and the terms that come from above, between the join and its two inputs. */
final class JoinTerms {
    private final Simplifier simplifier;
    private final List<Expression> left = new ArrayList<>();
    private final List<Expression> right = new ArrayList<>();
    private final PendingTerms condition;

    /** What is not taken from {@code above} must stay above the join. */
    JoinTerms(Join join, PendingTerms above, Simplifier simplifier) {
        this.simplifier = simplifier;
        Join.Kind kind = join.kind();
        condition = new PendingTerms(
                And.termsOf(join.condition()), kind == Join.Kind.INNER ? above.take(term -> true) : List.of());
        if (kind == Join.Kind.FULL) {
            return;
        }
        Set<Column> leftColumns = Set.copyOf(join.left().output());
        Set<Column> rightColumns = Set.copyOf(join.right().output());
        boolean dropsUnmatchedLeftRows = kind == Join.Kind.INNER || kind == Join.Kind.SEMI;
        left.addAll(takeForLeft(join, above));
        if (dropsUnmatchedLeftRows) {
            left.addAll(condition.take(term -> !Terms.readsAny(term, rightColumns)));
        }
        right.addAll(condition.take(term -> !Terms.readsAny(term, leftColumns)));

        addImplied(above, leftColumns, left);
        if (dropsUnmatchedLeftRows) {
            addImplied(condition, leftColumns, left);
        }
        addImplied(condition, rightColumns, right);

        transfer(Plans.filter(join.left(), left), leftColumns, rightColumns, right);
        if (dropsUnmatchedLeftRows) {
            transfer(Plans.filter(join.right(), right), rightColumns, leftColumns, left);
        }
    }

    /** Adds to the terms of one side what the other side says of the keys. */
    private void transfer(Plan source, Set<Column> ofSource, Set<Column> ofTarget, List<Expression> target) {
        KnownBounds known = new KnownBounds(source);
        Set<Expression> bounds = new LinkedHashSet<>();
        for (Expression term : condition.remaining()) {
            List<Column> pair = Terms.equatedColumns(term);
            Optional<Column> from = pair.stream().filter(ofSource::contains).findFirst();
            Optional<Column> to = pair.stream().filter(ofTarget::contains).findFirst();
            if (from.isPresent() && to.isPresent()) {
                bounds.addAll(known.transfer(from.get(), to.get()));
            }
        }
        target.addAll(bounds);
    }

    /** The terms from above that can be decided before the join. */
    static List<Expression> takeForLeft(Join join, PendingTerms above) {
        Set<Column> added = new HashSet<>(join.right().output());
        join.mark().ifPresent(mark -> added.add(mark.column()));
        Predicate<Expression> fits = term -> !Terms.readsAny(term, added);
        return switch (join.kind()) {
            case LEFT, MARK, SINGLE -> above.take(fits);
            case INNER, SEMI, ANTI -> above.takeSafe(fits);
            case FULL -> List.of();
        };
    }

    List<Expression> left() {
        return left;
    }

    List<Expression> right() {
        return right;
    }

    List<Expression> condition() {
        return condition.remaining();
    }

    private void addImplied(PendingTerms staying, Set<Column> columns, List<Expression> side) {
        for (Expression term : staying.remaining()) {
            side.addAll(And.termsOf(simplifier.simplify(ImpliedFilter.of(term, columns))));
        }
    }
}
