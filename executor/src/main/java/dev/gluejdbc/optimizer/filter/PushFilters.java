package dev.gluejdbc.optimizer.filter;

import dev.gluejdbc.expression.And;
import dev.gluejdbc.expression.Column;
import dev.gluejdbc.expression.Expression;
import dev.gluejdbc.expression.Or;
import dev.gluejdbc.optimizer.scalar.Simplifier;
import dev.gluejdbc.optimizer.tree.Terms;
import dev.gluejdbc.plan.Aggregate;
import dev.gluejdbc.plan.DependentJoin;
import dev.gluejdbc.plan.Filter;
import dev.gluejdbc.plan.GroupLimit;
import dev.gluejdbc.plan.Join;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.Project;
import dev.gluejdbc.plan.SharedScan;
import dev.gluejdbc.plan.Sort;
import dev.gluejdbc.plan.TableScan;
import dev.gluejdbc.plan.UnionAll;
import dev.gluejdbc.plan.Unnest;
import dev.gluejdbc.plan.Window;
import dev.gluejdbc.plan.With;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Applies each term as early as it can be, at best within a scan.
 *
 * <pre>Filter(a.x > 1 AND a.k = b.k) over Join(Scan a, Scan b)  =>  Join(Scan a where x > 1, Scan b) on a.k = b.k</pre>
 */
public final class PushFilters {
    /** Through a chain of projections a term could double in size at each. */
    private static final int MAX_INLINED_SIZE = 500;

    /** What lets a long IN list still pass a projection that computes its input. */
    private static final int MAX_GROWTH = 20;

    /** Terms gather on their way down, so through a chain of filters their work would grow with its square. */
    private static final int MAX_MERGED_FILTERS = 40;

    /** They gather likewise through a chain of shared queries. */
    private static final int MAX_SHARED_TERMS = 32;

    /** Each branch of a union gets a copy of its terms, and a shared query those of each reader. */
    private static final long MAX_COPIED_PARTS = 1_000_000;

    private final Simplifier simplifier;
    private long copiedParts;

    /** Between the root and the node at hand. */
    private int filtersPassed;

    /** For each With, what each of its readers met so far wants of the definition's rows. */
    private final Map<Integer, List<Expression>> wanted = new HashMap<>();

    private PushFilters(Simplifier simplifier) {
        this.simplifier = simplifier;
    }

    public static Plan apply(Plan plan, Simplifier simplifier) {
        return new PushFilters(simplifier).push(plan, List.of());
    }

    private Plan push(Plan plan, List<Expression> terms) {
        if (terms.stream().anyMatch(Terms::isNeverTrue)) {
            return Plans.emptied(plan);
        }
        if (plan instanceof Filter filter) {
            boolean merges = ++filtersPassed <= MAX_MERGED_FILTERS;
            Plan below = push(
                    filter.input(),
                    new PendingTerms(And.termsOf(filter.predicate()), merges ? terms : List.of()).remaining());
            filtersPassed--;
            return merges ? below : Plans.filter(below, terms);
        }
        PendingTerms pending = new PendingTerms(terms);
        Plan rewritten = pushInto(plan, pending);
        return Plans.filter(rewritten, pending.remaining());
    }

    private Plan pushInto(Plan plan, PendingTerms pending) {
        if (plan instanceof TableScan scan) {
            Set<Column> columns = Set.copyOf(scan.output());
            List<Expression> taken = pending.take(term -> Terms.readsOnly(term, columns));
            return new TableScan(
                    scan.table(),
                    scan.columns(),
                    scan.output(),
                    new PendingTerms(scan.filters(), simplifier.forScan(taken)).remaining(),
                    scan.limit());
        }
        if (plan instanceof Project project) {
            Map<Column, Expression> definitions = Plans.definitions(project);
            List<Expression> taken = pending.take(term -> mayInline(term, definitions));
            return new Project(push(project.input(), substitute(taken, definitions)), project.assignments());
        }
        if (plan instanceof Join join) {
            JoinTerms terms = new JoinTerms(join, pending, simplifier);
            return Plans.rejoin(
                    join, push(join.left(), terms.left()), push(join.right(), terms.right()), terms.condition());
        }
        if (plan instanceof DependentJoin dependent) {
            Join join = dependent.join();
            List<Expression> taken = JoinTerms.takeForLeft(join, pending);
            return dependent.withInputs(List.of(push(join.left(), taken), push(join.right(), List.of())));
        }
        if (plan instanceof UnionAll union) {
            List<Expression> taken =
                    pending.take(term -> mayCopy(term, union.branches().size()));
            return union.withInputs(union.branches().stream()
                    .map(branch -> push(branch.plan(), substitute(taken, Plans.zip(union.output(), branch.columns()))))
                    .toList());
        }
        if (plan instanceof With with) {
            Plan body = push(with.body(), pending.take(term -> true));
            Expression wantedByAny = Or.of(wanted.getOrDefault(with.id(), List.of()));
            return new With(with.id(), push(with.definition(), And.termsOf(simplifier.simplify(wantedByAny))), body);
        }
        if (plan instanceof SharedScan scan) {
            Set<Column> columns = Set.copyOf(scan.output());
            Expression own = And.of(pending.remaining().stream()
                    .filter(term -> Terms.isSafe(term) && Terms.readsOnly(term, columns))
                    .limit(MAX_SHARED_TERMS)
                    .filter(term -> mayCopy(term, 1))
                    .toList());
            wanted.computeIfAbsent(scan.id(), id -> new ArrayList<>())
                    .add(own.substitute(Plans.zip(scan.output(), scan.sources())));
            return scan;
        }
        List<Expression> taken = takeThrough(plan, pending);
        return plan.mapInputs(input -> push(input, taken));
    }

    /** The terms that may pass a node which renames nothing, and what the others imply. */
    private List<Expression> takeThrough(Plan plan, PendingTerms pending) {
        if (plan instanceof Sort) {
            return pending.take(term -> true);
        }
        Set<Column> kept = Set.copyOf(filterable(plan));
        if (kept.isEmpty()) {
            return List.of();
        }
        // Only below an aggregation are there no further values for a term to fail on.
        List<Expression> taken = new ArrayList<>(
                plan instanceof Aggregate
                        ? pending.take(term -> Terms.readsOnly(term, kept))
                        : pending.takeSafe(term -> Terms.readsOnly(term, kept)));
        pending.remaining().stream()
                .filter(Or.class::isInstance)
                .forEach(term -> taken.addAll(And.termsOf(simplifier.simplify(ImpliedFilter.of(term, kept)))));
        return taken;
    }

    /** The columns by which a node's input can be filtered without changing its other rows. */
    private static List<Column> filterable(Plan plan) {
        if (plan instanceof Aggregate aggregate) {
            return aggregate.groups();
        }
        if (plan instanceof GroupLimit limit) {
            return limit.groups();
        }
        if (plan instanceof Window window) {
            return window.partitions();
        }
        return plan instanceof Unnest unnest ? unnest.input().output() : List.of();
    }

    private static boolean mayInline(Expression term, Map<Column, Expression> definitions) {
        Expression inlined = term.substitute(definitions);
        return !inlined.isVolatile()
                && Terms.size(inlined) <= Math.max(MAX_INLINED_SIZE, Terms.size(term) + MAX_GROWTH);
    }

    private List<Expression> substitute(List<Expression> terms, Map<Column, ? extends Expression> replacements) {
        return And.termsOf(simplifier.simplify(And.of(terms).substitute(replacements)));
    }

    private boolean mayCopy(Expression term, int copies) {
        long parts = (long) Terms.size(term) * copies;
        boolean fits = copiedParts + parts <= MAX_COPIED_PARTS;
        copiedParts += fits ? parts : 0;
        return fits;
    }
}
