package dev.fixpoint.analyzer;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerHooks;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.context.AnalyzerSettings;
import dev.fixpoint.analyzer.context.Notes;
import dev.fixpoint.analyzer.policy.ReadPolicies;
import dev.fixpoint.analyzer.policy.WritePolicies;
import dev.fixpoint.analyzer.relation.ChildScopes;
import dev.fixpoint.analyzer.relation.ResolveRelations;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.analyzer.write.InsertDefaults;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.executor.ChangeTracker;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.support.PlanIds;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.unresolved.UnresolvedFilter;
import dev.fixpoint.unresolved.UnresolvedInsert;
import dev.fixpoint.unresolved.UnresolvedRelation;
import dev.fixpoint.unresolved.Written;
import dev.fixpoint.write.TableWrite;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/** Resolves a plan in one walk: scopes go down, and each node is resolved once its children are. */
final class AnalyzerWalk extends AnalysisState {
  private static final TraitSet RESOLVED_LEAVES =
      TraitSet.of(Trait.RELATION, Trait.VALUES, Trait.FOREIGN);

  private static final int MOST_ENGINE_RULES_UNDER_WAY = 50;

  private final ChangeTracker tracker;
  private final boolean hasResolvedParts;

  /** Entering a view takes as much stack as this many levels of a plan. */
  private static final int LEVELS_FOR_A_TEXT = 4;

  /** The heights of the query and of the views that the walk is inside of. */
  private int levels;

  private int engineRulesUnderWay;

  AnalyzerWalk(
      AnalyzerSettings settings, QueryContext context, LogicalPlan query, boolean describing) {
    super(
        settings,
        context,
        !query.containsAny(RESOLVED_LEAVES) ? new ColumnIds(0) : PlanIds.after(query),
        describing);
    this.tracker = new ChangeTracker(context.listener());
    this.hasResolvedParts = query.containsAny(RESOLVED_LEAVES);
  }

  @Override
  public LogicalPlan resolveText(LogicalPlan query, QueryScope scope) {
    expansion().allowFor(query);
    int taken = query.height() + LEVELS_FOR_A_TEXT;
    levels += taken;
    try {
      return DeepStack.callFor(levels, () -> asQuery(resolve(query, scope)));
    } finally {
      levels -= taken;
    }
  }

  @Override
  public boolean hasResolvedParts() {
    return hasResolvedParts;
  }

  @Override
  public LogicalPlan resolve(LogicalPlan plan, QueryScope scope) {
    if (plan.isResolved()) {
      return adopt(plan, scope);
    }
    context().deadline().check();
    tracker.enter(plan);
    Span span = Written.spanOf(plan);
    LogicalPlan resolved;
    try {
      resolved = resolveChildrenThenNode(withDefaults(plan, scope), scope);
      if (resolved instanceof TableWrite write) {
        resolved = WritePolicies.apply(write, span, scope, this);
      }
    } catch (SqlException e) {
      faults().report(e, span, scope);
      resolved = failedPlan();
      tracker.rebuilt(resolved);
    }
    tracker.exit();
    if (scope.view() == null && !(plan instanceof UnresolvedFilter)) {
      notes().rows().add(new Notes.Row(span, namespaceOf(resolved)));
    }
    return resolved;
  }

  /**
   * Takes in a plan that was resolved before. In a subquery it gets fresh ids, since it may stand
   * outside too.
   */
  private LogicalPlan adopt(LogicalPlan plan, QueryScope scope) {
    LogicalPlan own = scope.enclosing() == null ? plan : Renumbering.copy(plan, ids());
    usage().addResolved(own, scope);
    ReadPolicies.requireNoneIn(own, this);
    return own;
  }

  private LogicalPlan withDefaults(LogicalPlan plan, QueryScope scope) {
    if (!(plan instanceof UnresolvedInsert insert)) {
      return plan;
    }
    LogicalPlan expanded = InsertDefaults.expand(insert, scope, this);
    tracker.rebuilt(expanded);
    return expanded;
  }

  private LogicalPlan resolveChildrenThenNode(LogicalPlan plan, QueryScope scope) {
    List<LogicalPlan> children = new ArrayList<>(plan.children().size());
    QueryScope childScope = scope;
    for (int i = 0; i < plan.children().size(); i++) {
      childScope = ChildScopes.forNextChild(plan, children, childScope, this);
      children.add(resolve(plan.children().get(i), childScope));
    }
    LogicalPlan node = children.isEmpty() ? plan : plan.withChildren(Array.ofAll(children));
    tracker.rebuilt(node);
    QueryScope ownScope = ChildScopes.isResolvedInScopeOfLastChild(plan) ? childScope : scope;
    return resolveNode(node, ownScope);
  }

  private LogicalPlan resolveNode(LogicalPlan plan, QueryScope scope) {
    LogicalPlan node = plan;
    while (!node.isResolved()) {
      try {
        node = applyFirstRule(node, scope);
      } catch (SqlException failure) {
        if (node instanceof Written && !EngineRequest.isUnknownName(node, failure)) {
          throw failure;
        }
        node = applyEngineRules(new EngineRequest(node, scope, this), failure);
      }
    }
    return node;
  }

  private LogicalPlan applyEngineRules(EngineRequest request, SqlException otherwise) {
    LogicalPlan node = request.node();
    for (AnalyzerHooks.NamedRule rule : settings().hooks().resolutionRules()) {
      LogicalPlan result = request.offerTo(rule);
      if (result == node) {
        continue;
      }
      if (engineRulesUnderWay == MOST_ENGINE_RULES_UNDER_WAY) {
        throw SqlException.internal("the rule " + rule.name() + " does not reach a resolved plan");
      }
      if (tracker.isActive() && faults().count() == 0 && !views().hasShared()) {
        tracker.changed(AnalyzerRules.BATCH, rule.name(), result);
      }
      engineRulesUnderWay++;
      try {
        return node instanceof UnresolvedRelation name
            ? resolveAsTable(result, name, request.scope())
            : resolveAddedNodes(result, request.scope());
      } finally {
        engineRulesUnderWay--;
      }
    }
    throw otherwise;
  }

  private LogicalPlan resolveAsTable(LogicalPlan plan, UnresolvedRelation name, QueryScope scope) {
    return plan instanceof Relation relation
        ? ResolveRelations.read(relation.table(), name, scope, this)
        : new SubqueryAlias(name.nameParts(), asQuery(resolve(plan, scope)));
  }

  /** The resolved parts are the node's former children, which the analysis knows already. */
  private LogicalPlan resolveAddedNodes(LogicalPlan plan, QueryScope scope) {
    return plan.isResolved()
        ? plan
        : resolveNode(plan.mapChildren(child -> resolveAddedNodes(child, scope)), scope);
  }

  private LogicalPlan applyFirstRule(LogicalPlan node, QueryScope scope) {
    for (int i = 0; i < AnalyzerRules.ALL.size(); i++) {
      AnalyzerRule<?> rule = AnalyzerRules.ALL.get(i);
      if (rule.takes(node)) {
        long start = tracker.startAttempt();
        LogicalPlan result = rule.offer(node, scope, this);
        if (tracker.isActive()) {
          report(rule, start, node, result);
        }
        if (result != node) {
          return result;
        }
      }
    }
    throw new SqlException("UNSUPPORTED_FEATURE", "no rule resolves " + node.label());
  }

  /** A plan with faults is patched up with stand-ins, which are of no use to a listener. */
  private void report(AnalyzerRule<?> rule, long start, LogicalPlan before, LogicalPlan after) {
    tracker.endAttempt(rule.name(), start);
    if (after != before && faults().count() == 0 && !views().hasShared()) {
      tracker.changed(AnalyzerRules.BATCH, rule.name(), after);
    }
  }
}
