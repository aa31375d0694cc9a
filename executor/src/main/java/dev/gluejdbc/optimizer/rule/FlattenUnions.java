package dev.gluejdbc.optimizer.rule;

import dev.gluejdbc.optimizer.tree.Renaming;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.Plans;
import dev.gluejdbc.plan.UnionAll;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Makes one union of nested ones.
 *
 * <pre>UnionAll(UnionAll(a, b), c)  =>  UnionAll(a, b, c)</pre>
 */
public final class FlattenUnions implements Rule {
    /** In a chain of unions, each would copy all the branches below it. */
    private static final int MAX_MOVED_BRANCHES = 100;

    @Override
    public Optional<Plan> apply(Plan plan) {
        if (plan instanceof UnionAll union && union.inputs().stream().anyMatch(FlattenUnions::isSmallUnion)) {
            return Optional.of(new UnionAll(
                    union.output(),
                    union.branches().stream().flatMap(FlattenUnions::flatten).toList()));
        }
        return Optional.empty();
    }

    private static Stream<UnionAll.Branch> flatten(UnionAll.Branch branch) {
        if (!(branch.plan() instanceof UnionAll inner) || !isSmallUnion(inner)) {
            return Stream.of(branch);
        }
        return inner.branches().stream()
                .map(each -> new UnionAll.Branch(
                        each.plan(),
                        new Renaming(Plans.zip(inner.output(), each.columns())).columns(branch.columns())));
    }

    private static boolean isSmallUnion(Plan plan) {
        return plan instanceof UnionAll union && union.branches().size() <= MAX_MOVED_BRANCHES;
    }
}
