package dev.fixpoint.optimizer;

import dev.fixpoint.optimizer.aggregate.EliminateDistinct;
import dev.fixpoint.optimizer.aggregate.PruneGroupingSets;
import dev.fixpoint.optimizer.aggregate.RemoveDependentGroupingKeys;
import dev.fixpoint.optimizer.aggregate.RemoveIgnoredDistinct;
import dev.fixpoint.optimizer.aggregate.RemoveLiteralFromGroupExpressions;
import dev.fixpoint.optimizer.aggregate.RemoveRedundantAggregates;
import dev.fixpoint.optimizer.aggregate.RemoveRepetitionFromGroupExpressions;
import dev.fixpoint.optimizer.aggregate.ReplaceDistinctWithAggregate;
import dev.fixpoint.optimizer.aggregate.SimplifyGroupingSets;
import dev.fixpoint.optimizer.column.CollapseProject;
import dev.fixpoint.optimizer.column.ColumnPruning;
import dev.fixpoint.optimizer.column.EliminateSubqueryAliases;
import dev.fixpoint.optimizer.column.RemoveNoopOperators;
import dev.fixpoint.optimizer.column.RemoveRedundantAliases;
import dev.fixpoint.optimizer.cte.InlineCTE;
import dev.fixpoint.optimizer.expression.BooleanSimplification;
import dev.fixpoint.optimizer.expression.CombineInLists;
import dev.fixpoint.optimizer.expression.CombineRanges;
import dev.fixpoint.optimizer.expression.ConstantFolding;
import dev.fixpoint.optimizer.expression.ConstantPropagation;
import dev.fixpoint.optimizer.expression.FoldablePropagation;
import dev.fixpoint.optimizer.expression.LikeSimplification;
import dev.fixpoint.optimizer.expression.NullDownPropagation;
import dev.fixpoint.optimizer.expression.NullPropagation;
import dev.fixpoint.optimizer.expression.OptimizeIn;
import dev.fixpoint.optimizer.expression.PropagateConstantsIntoArithmetic;
import dev.fixpoint.optimizer.expression.PushFoldableIntoBranches;
import dev.fixpoint.optimizer.expression.ReplaceNullWithFalseInPredicate;
import dev.fixpoint.optimizer.expression.SimplifyBinaryComparison;
import dev.fixpoint.optimizer.expression.SimplifyCasts;
import dev.fixpoint.optimizer.expression.SimplifyConditionals;
import dev.fixpoint.optimizer.expression.SimplifyExtractValueOps;
import dev.fixpoint.optimizer.expression.SimplifyNegation;
import dev.fixpoint.optimizer.expression.SimplifyNullTests;
import dev.fixpoint.optimizer.expression.UnwrapCastInBinaryComparison;
import dev.fixpoint.optimizer.expression.UnwrapTruncationInComparison;
import dev.fixpoint.optimizer.join.EliminateOuterJoin;
import dev.fixpoint.optimizer.join.EliminateUnusedJoin;
import dev.fixpoint.optimizer.join.OptimizeJoinCondition;
import dev.fixpoint.optimizer.join.PushDownLeftSemiAntiJoin;
import dev.fixpoint.optimizer.join.PushLeftJoinThroughCrossProduct;
import dev.fixpoint.optimizer.join.ReorderJoin;
import dev.fixpoint.optimizer.join.RewriteMarkJoin;
import dev.fixpoint.optimizer.join.SimplifyJoin;
import dev.fixpoint.optimizer.joinorder.CostBasedJoinReorder;
import dev.fixpoint.optimizer.nested.NestedColumnAliasing;
import dev.fixpoint.optimizer.nested.PruneExplodedFields;
import dev.fixpoint.optimizer.nested.PruneJsonSchema;
import dev.fixpoint.optimizer.order.CollapseWindow;
import dev.fixpoint.optimizer.order.CombineLimits;
import dev.fixpoint.optimizer.order.EliminateLimits;
import dev.fixpoint.optimizer.order.EliminateSorts;
import dev.fixpoint.optimizer.order.EliminateWindowPartitions;
import dev.fixpoint.optimizer.order.InferWindowGroupLimit;
import dev.fixpoint.optimizer.order.LimitPushDown;
import dev.fixpoint.optimizer.order.LimitPushDownThroughWindow;
import dev.fixpoint.optimizer.order.RemoveRedundantSortKeys;
import dev.fixpoint.optimizer.order.TopNPushDown;
import dev.fixpoint.optimizer.predicate.CombineFilters;
import dev.fixpoint.optimizer.predicate.InferFiltersFromConstants;
import dev.fixpoint.optimizer.predicate.InferFiltersFromConstraints;
import dev.fixpoint.optimizer.predicate.PruneFilters;
import dev.fixpoint.optimizer.predicate.PruneJoinConditions;
import dev.fixpoint.optimizer.predicate.PushDownPredicate;
import dev.fixpoint.optimizer.predicate.PushExtraPredicateThroughJoin;
import dev.fixpoint.optimizer.predicate.PushPredicateThroughBarrier;
import dev.fixpoint.optimizer.predicate.PushPredicateThroughJoin;
import dev.fixpoint.optimizer.predicate.PushPredicateThroughSetOperation;
import dev.fixpoint.optimizer.predicate.PushdownPredicatesForCTEDef;
import dev.fixpoint.optimizer.reduction.PushSemiJoinIntoAggregate;
import dev.fixpoint.optimizer.regroup.AggregateBeforeFilters;
import dev.fixpoint.optimizer.regroup.PushAggregateThroughUnion;
import dev.fixpoint.optimizer.rowcount.EliminateOneRowJoin;
import dev.fixpoint.optimizer.rowcount.OptimizeOneRowPlan;
import dev.fixpoint.optimizer.rowcount.OptimizeOneRowRelationSubquery;
import dev.fixpoint.optimizer.rowcount.PropagateEmptyRelation;
import dev.fixpoint.optimizer.rowcount.ReplaceOneRowValuesWithProject;
import dev.fixpoint.optimizer.scan.NegotiateScans;
import dev.fixpoint.optimizer.set.CombineUnions;
import dev.fixpoint.optimizer.set.PushProjectionThroughUnion;
import dev.fixpoint.optimizer.set.PushSemiJoinThroughUnion;
import dev.fixpoint.optimizer.set.ReplaceExceptWithAntiJoin;
import dev.fixpoint.optimizer.set.ReplaceIntersectWithSemiJoin;
import dev.fixpoint.optimizer.set.RewriteExceptAll;
import dev.fixpoint.optimizer.set.RewriteIntersectAll;
import dev.fixpoint.optimizer.sharing.MergeSubplans;
import dev.fixpoint.optimizer.sharing.ReplaceExceptWithFilter;
import dev.fixpoint.optimizer.sharing.ShareSubplans;
import dev.fixpoint.optimizer.subquery.RewriteCorrelatedScalarSubquery;
import dev.fixpoint.optimizer.subquery.RewriteLateralSubquery;
import dev.fixpoint.optimizer.subquery.RewriteNonCorrelatedExists;
import dev.fixpoint.optimizer.subquery.RewritePredicateSubquery;
import dev.fixpoint.rule.Batch;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/** The built-in batches and their rules, in the order in which they run. */
final class Batches {
  static final String SCANS = "Scans";
  private static final String BEFORE_UNNESTING = "Before Unnesting";
  private static final String INFERENCE = "Inference";

  private Batches() {}

  static Array<Batch> standard() {
    return Array.of(
        Batch.once("Finish Analysis", new EliminateSubqueryAliases(), new RemoveNoopOperators()),
        Batch.toFixpoint(nameOf(Phase.EARLY)),
        Batch.toFixpoint(BEFORE_UNNESTING, new ConstantFolding(), new BooleanSimplification())
            .onlyWith(Trait.SUBQUERY, Trait.LATERAL_JOIN),
        Batch.once("Lateral Inputs", new ColumnPruning()).onlyWith(Trait.LATERAL_JOIN),
        operators(),
        Batch.alternating(
            INFERENCE,
            new RemoveRedundantAliases(),
            new PruneJoinConditions(),
            new PushExtraPredicateThroughJoin(),
            new PushDownLeftSemiAntiJoin(),
            new PushSemiJoinThroughUnion(),
            new FoldablePropagation(),
            new InferFiltersFromConstants(),
            new InferFiltersFromConstraints(),
            new PushdownPredicatesForCTEDef(),
            new EliminateLimits(),
            new LimitPushDown(),
            new TopNPushDown(),
            new LimitPushDownThroughWindow(),
            new InferWindowGroupLimit(),
            new OptimizeOneRowPlan(),
            new RemoveRedundantSortKeys(),
            new EliminateDistinct(),
            new RemoveRedundantAggregates(),
            new RemoveLiteralFromGroupExpressions(),
            new RemoveDependentGroupingKeys(),
            new MergeSubplans()),
        Batch.once(
                "Cost",
                new ShareSubplans(),
                new PushSemiJoinIntoAggregate(),
                new PushAggregateThroughUnion(),
                new CostBasedJoinReorder(),
                new AggregateBeforeFilters())
            .onlyWithStatistics(),
        Batch.toFixpoint(
                "After Cost",
                new ColumnPruning(),
                new CombineFilters(),
                new RemoveNoopOperators(),
                new CollapseProject())
            .onlyWithStatistics(),
        Batch.toFixpoint(
                "Nested Fields",
                new CollapseProject(),
                new RemoveNoopOperators(),
                new PruneJsonSchema(),
                new PruneExplodedFields(),
                new NestedColumnAliasing(),
                new RemoveRedundantAliases(),
                new ColumnPruning())
            .onlyWith(Trait.FIELD_ACCESS),
        Batch.once(SCANS, new NegotiateScans()).onlyWith(Trait.SCAN),
        Batch.toFixpoint(nameOf(Phase.LATE)));
  }

  /** The batches with a user's own at the end of a phase. */
  static Array<Batch> insert(Batch own, Phase phase, Array<Batch> batches) {
    int inference = batches.lastIndexWhere(batch -> batch.name().equals(INFERENCE));
    return switch (phase) {
      case EARLY ->
          batches.insert(batches.indexWhere(batch -> batch.name().equals(BEFORE_UNNESTING)), own);
      case OPERATORS ->
          batches.insertAll(
              inference + 1, batches.slice(inference - 1, inference + 1).prepend(own));
      case LATE -> batches.append(own);
    };
  }

  /** The batch that takes a phase's rules. */
  static String nameOf(Phase phase) {
    return switch (phase) {
      case EARLY -> "Early";
      case OPERATORS -> "Operators";
      case LATE -> "Late";
    };
  }

  /** A node is offered its rules in this order, so a filter moves before it is looked into. */
  private static Batch operators() {
    return Batch.toFixpoint(
        nameOf(Phase.OPERATORS),
        // A pass, so that what follows sees the definitions in their places
        new InlineCTE(),
        // Inputs of no row or one
        new PropagateEmptyRelation(),
        new ReplaceOneRowValuesWithProject(),
        new OptimizeOneRowRelationSubquery(),
        // Subqueries, before their correlated conditions are pushed further down
        new RewriteNonCorrelatedExists(),
        new RewriteCorrelatedScalarSubquery(),
        new RewritePredicateSubquery(),
        new RewriteLateralSubquery(),
        // Expressions
        new ConstantFolding(),
        new NullPropagation(),
        new NullDownPropagation(),
        new BooleanSimplification(),
        new SimplifyNegation(),
        new SimplifyBinaryComparison(),
        new SimplifyConditionals(),
        new PushFoldableIntoBranches(),
        new OptimizeIn(),
        new CombineInLists(),
        new CombineRanges(),
        new LikeSimplification(),
        new SimplifyCasts(),
        new UnwrapCastInBinaryComparison(),
        new UnwrapTruncationInComparison(),
        new SimplifyExtractValueOps(),
        // Predicates
        new CombineFilters(),
        new PushPredicateThroughJoin(),
        new PushDownPredicate(),
        new PushPredicateThroughSetOperation(),
        new PushPredicateThroughBarrier(),
        new ReplaceNullWithFalseInPredicate(),
        new SimplifyNullTests(),
        new ConstantPropagation(),
        new PropagateConstantsIntoArithmetic(),
        new PruneFilters(),
        // Joins
        new RewriteMarkJoin(),
        new OptimizeJoinCondition(),
        new SimplifyJoin(),
        new PushLeftJoinThroughCrossProduct(),
        new EliminateUnusedJoin(),
        new EliminateOneRowJoin(),
        // Aggregates, windows and limits
        new RemoveIgnoredDistinct(),
        new RemoveRepetitionFromGroupExpressions(),
        new PruneGroupingSets(),
        new SimplifyGroupingSets(),
        new EliminateWindowPartitions(),
        new CollapseWindow(),
        new CombineLimits(),
        // Set operations
        new ReplaceDistinctWithAggregate(),
        new ReplaceIntersectWithSemiJoin(),
        new ReplaceExceptWithFilter(),
        new ReplaceExceptWithAntiJoin(),
        new RewriteIntersectAll(),
        new RewriteExceptAll(),
        new CombineUnions(),
        // Projections
        new RemoveNoopOperators(),
        new CollapseProject(),
        new PushProjectionThroughUnion(),
        // Passes over the whole plan
        new EliminateSorts(),
        new EliminateOuterJoin(),
        new ReorderJoin(),
        new ColumnPruning());
  }
}
