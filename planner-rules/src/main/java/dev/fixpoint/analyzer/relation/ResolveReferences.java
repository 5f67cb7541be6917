package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.analyzer.select.PipeColumns;
import dev.fixpoint.analyzer.select.SelectResolver;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.support.PlanIds;
import dev.fixpoint.unresolved.UnresolvedDropColumns;
import dev.fixpoint.unresolved.UnresolvedFilter;
import dev.fixpoint.unresolved.UnresolvedJoin;
import dev.fixpoint.unresolved.UnresolvedPlan;
import dev.fixpoint.unresolved.UnresolvedSelect;
import dev.fixpoint.unresolved.UnresolvedSetColumn;
import dev.fixpoint.unresolved.UnresolvedSort;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * Resolves a node's expressions against its children's columns: names, functions and implicit casts
 * in one pass. Before that, {@link #dedupRight} gives the right side of a join or set operation
 * fresh ids if it shares some with the left, as when a built plan meets itself.
 */
public final class ResolveReferences extends AnalyzerRule<UnresolvedPlan> {
  public ResolveReferences() {
    super(UnresolvedPlan.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedPlan written, QueryScope scope, AnalysisState state) {
    LogicalPlan node =
        state.hasResolvedParts() && written.children().size() > 1
            ? dedupRight(written, state)
            : written;
    if (node instanceof UnresolvedSelect select) {
      return SelectResolver.resolve(select, scope, state);
    } else if (node instanceof UnresolvedFilter filter) {
      ExpressionResolver resolver =
          new ExpressionResolver(
              state, scope.withRow(state.namespaceOf(filter.child())), Clause.WHERE);
      return new Filter(
          resolver.resolveCondition(filter.condition(), "DATATYPE_MISMATCH"), filter.child());
    } else if (node instanceof UnresolvedJoin join && !join.isNatural() && join.using().isEmpty()) {
      return join(join, scope, state);
    } else if (node instanceof UnresolvedSort sort) {
      return PipeColumns.sort(sort, scope, state);
    } else if (node instanceof UnresolvedSetColumn assignment) {
      return PipeColumns.set(assignment, scope, state);
    } else if (node instanceof UnresolvedDropColumns drop) {
      return PipeColumns.drop(drop, scope, state);
    }
    return node;
  }

  static LogicalPlan dedupRight(LogicalPlan node, AnalysisState state) {
    List<LogicalPlan> sides = new ArrayList<>();
    ColumnSet taken = ColumnSet.EMPTY;
    for (LogicalPlan side : node.children()) {
      LogicalPlan distinct = side;
      if (PlanIds.definedIn(side).intersects(taken)) {
        distinct = Renumbering.copy(side, state.ids());
        Substitution renumbered = Substitution.of(side.output(), distinct.output());
        Namespace names = state.namespaceOf(side);
        state.expose(
            distinct,
            Namespace.of(
                names
                    .entries()
                    .map(entry -> entry.withColumn((Column) renumbered.valueOf(entry.column())))));
        state.usage().addResolved(distinct, QueryScope.ROOT);
      }
      taken = taken.union(PlanIds.definedIn(distinct));
      sides.add(distinct);
    }
    return node.withChildren(Array.ofAll(sides));
  }

  private static LogicalPlan join(UnresolvedJoin join, QueryScope scope, AnalysisState state) {
    Namespace left = state.namespaceOf(join.left());
    Namespace both = left.followedBy(state.namespaceOf(join.right()));
    Expression condition = Literal.TRUE;
    if (join.condition().isDefined()) {
      ExpressionResolver resolver = new ExpressionResolver(state, scope.withRow(both), Clause.ON);
      condition =
          resolver.resolveCondition(join.condition().get(), "JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE");
      if (!condition.isDeterministic()) {
        condition =
            resolver.fail(
                "INVALID_NON_DETERMINISTIC_EXPRESSIONS",
                "the condition of a join must be deterministic",
                join.condition().get());
      }
    }
    boolean readsLeft =
        join.isLateral() && join.right().outerReferences().intersects(join.left().outputSet());
    LogicalPlan plan =
        readsLeft
            ? new LateralJoin(join.type(), join.left(), join.right(), condition)
            : new Join(join.type(), join.left(), join.right(), condition);
    return state.expose(plan, join.type().outputsRight() ? both : left);
  }
}
