package dev.gluejdbc.optimizer;

import dev.gluejdbc.optimizer.cost.OrderJoins;
import dev.gluejdbc.optimizer.filter.PushFilters;
import dev.gluejdbc.optimizer.filter.StrengthenOuterJoins;
import dev.gluejdbc.optimizer.rule.FlattenUnions;
import dev.gluejdbc.optimizer.rule.FuseLimitWithSort;
import dev.gluejdbc.optimizer.rule.HintScanLimits;
import dev.gluejdbc.optimizer.rule.HoistInvariants;
import dev.gluejdbc.optimizer.rule.HoldSearchedSides;
import dev.gluejdbc.optimizer.rule.InlineDefinitions;
import dev.gluejdbc.optimizer.rule.InlineSingleRow;
import dev.gluejdbc.optimizer.rule.KeepExtremePartner;
import dev.gluejdbc.optimizer.rule.LimitExistenceCheck;
import dev.gluejdbc.optimizer.rule.MarkToSemiJoin;
import dev.gluejdbc.optimizer.rule.MergeProjections;
import dev.gluejdbc.optimizer.rule.OrderScanFilters;
import dev.gluejdbc.optimizer.rule.PropagateEmptiness;
import dev.gluejdbc.optimizer.rule.PruneColumns;
import dev.gluejdbc.optimizer.rule.RelaxScalarJoin;
import dev.gluejdbc.optimizer.rule.RemoveAliases;
import dev.gluejdbc.optimizer.rule.RemoveRedundantSort;
import dev.gluejdbc.optimizer.rule.Rule;
import dev.gluejdbc.optimizer.rule.ShareAggregations;
import dev.gluejdbc.optimizer.rule.ShareSubexpressions;
import dev.gluejdbc.optimizer.rule.SplitDistinctAggregates;
import dev.gluejdbc.optimizer.rule.SplitUnknownMatches;
import dev.gluejdbc.optimizer.scalar.Simplifier;
import dev.gluejdbc.optimizer.subquery.Decorrelate;
import dev.gluejdbc.plan.ColumnFactory;
import dev.gluejdbc.plan.Plan;
import dev.gluejdbc.plan.PlanLimits;
import dev.gluejdbc.plan.Query;
import dev.gluejdbc.runtime.Optimization;
import dev.gluejdbc.runtime.QueryContext;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Rewrites a bound query for execution. The result has no dependent join, no distinct measure and no unused column. */
public final class Optimizer {
    private final ColumnFactory factory;
    private final QueryContext context;
    private final Simplifier simplifier;
    private Query query;

    private Optimizer(Query query, ColumnFactory factory, QueryContext context) {
        this.query = query;
        this.factory = factory;
        this.context = context;
        simplifier = new Simplifier(context);
    }

    /**
     * The result's columns have the given query's types, names and order, but may have other ids.
     *
     * @param maySample whether tables may look at a few files to tell their size; never so for EXPLAIN
     */
    public static Query optimize(Query query, ColumnFactory factory, QueryContext context, boolean maySample) {
        Optimizer optimizer = simplified(query, factory, context);
        optimizer.shareScans();
        optimizer.rewrite(Optimization.JOIN_ORDER, plan -> OrderJoins.apply(plan, context, maySample));
        optimizer.finish();
        return optimizer.query;
    }

    /**
     * Only the rewrites from which another engine gains too. The result has no dependent join and no unused column.
     *
     * @param orderJoins a form of {@link OrderJoins}
     */
    public static Query optimizeForExport(
            Query query, ColumnFactory factory, QueryContext context, UnaryOperator<Plan> orderJoins) {
        Optimizer optimizer = simplified(query, factory, context);
        optimizer.rewrite(Optimization.JOIN_ORDER, orderJoins);
        optimizer.apply(new SplitUnknownMatches(factory));
        optimizer.query = RemoveAliases.apply(optimizer.query);
        optimizer.pruneColumns();
        return optimizer.query;
    }

    /** Only as far as it takes to know the scans that {@link #optimize} would leave, and their filters. */
    public static Query settleScans(Query query, ColumnFactory factory, QueryContext context) {
        Optimizer optimizer = simplified(query, factory, context);
        optimizer.shareScans();
        return optimizer.query;
    }

    private static Optimizer simplified(Query query, ColumnFactory factory, QueryContext context) {
        PlanLimits.check(query.plan());
        Optimizer optimizer = new Optimizer(query, factory, context);
        optimizer.removeSubqueries();
        optimizer.simplifyJoins();
        optimizer.tidy();
        return optimizer;
    }

    /** Filters go down first, so that a subquery is answered only for the outer rows that pass them. */
    private void removeSubqueries() {
        rewrite(plan -> InlineDefinitions.apply(plan, factory));
        pruneColumns();
        rewrite(simplifier::simplify);
        pushFilters();
        rewrite(plan -> Decorrelate.apply(plan, factory));
        rewrite(plan -> InlineDefinitions.apply(plan, factory));
    }

    /** A filter that has reached a join can change its kind, and then go further. */
    private void simplifyJoins() {
        query = RemoveAliases.apply(query);
        pushFilters();
        apply(new MarkToSemiJoin(), new RelaxScalarJoin(), new InlineSingleRow(), new PropagateEmptiness());
        rewrite(plan -> StrengthenOuterJoins.apply(plan, simplifier));
        pushFilters();
    }

    /** Clears away what stands between joins and between a limit and its input. */
    private void tidy() {
        apply(new PropagateEmptiness(), new LimitExistenceCheck(), new KeepExtremePartner(factory));
        rewrite(plan -> InlineDefinitions.apply(plan, factory));
        pruneColumns();
        query = RemoveAliases.apply(query);
        apply(
                new MergeProjections(),
                new FlattenUnions(),
                optional(Optimization.TOP_N, new FuseLimitWithSort()),
                new RemoveRedundantSort());
        rewrite(simplifier::simplify);
    }

    private void shareScans() {
        rewrite(Optimization.COMMON_SUBPLAN, plan -> ShareAggregations.apply(plan, factory));
    }

    private void finish() {
        apply(new SplitDistinctAggregates(factory), new SplitUnknownMatches(factory));
        query = RemoveAliases.apply(query);
        pruneColumns();
        apply(
                optional(Optimization.COMMON_SUBEXPRESSIONS, new ShareSubexpressions(factory)),
                optional(Optimization.LIMIT_PUSHDOWN, new HintScanLimits()),
                optional(Optimization.REORDER_FILTER, new OrderScanFilters()));
        apply(new HoldSearchedSides());
        apply(new HoistInvariants(factory));
    }

    private void pushFilters() {
        rewrite(plan -> PushFilters.apply(plan, simplifier));
    }

    private void pruneColumns() {
        rewrite(plan -> PruneColumns.apply(plan, query.columns()));
    }

    private void apply(Rule... rules) {
        rewrite(plan -> Rule.applyAll(plan, rules));
    }

    private Rule optional(Optimization optimization, Rule rule) {
        return optimization.isOn(context) ? rule : plan -> Optional.empty();
    }

    private void rewrite(Optimization optimization, UnaryOperator<Plan> step) {
        if (optimization.isOn(context)) {
            rewrite(step);
        }
    }

    private void rewrite(UnaryOperator<Plan> step) {
        context.cancellation().check();
        query = new Query(step.apply(query.plan()), query.columns(), query.names());
    }
}
