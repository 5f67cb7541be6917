package dev.fixpoint.optimizer.sharing;

import static java.lang.Math.min;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.write.Write;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Finds subplans that can be fused, outermost first, and makes a CTE of each set of them. */
final class SubplanSharing {
  /** Bounds on the work of fusing, which is quadratic in each. */
  private static final int MAX_EXPRESSIONS = 100;

  private static final int MAX_ATTEMPTS = 32;
  private static final int MAX_HEIGHT = 100;
  private static final TraitSet NEVER_SHARED =
      TraitSet.of(Trait.CTE_REF, Trait.WITH, Trait.SUBQUERY, Trait.BARRIER);

  private final RuleContext context;
  private final Predicate<LogicalPlan> isCandidate;
  private final Predicate<SharedSubplan> pays;
  private final Set<LogicalPlan> taken = Collections.newSetFromMap(new IdentityHashMap<>(4));

  private SubplanSharing(
      RuleContext context, Predicate<LogicalPlan> isCandidate, Predicate<SharedSubplan> pays) {
    this.context = context;
    this.isCandidate = isCandidate;
    this.pays = pays;
  }

  /** Each candidate must be an aggregate, or stand above one. */
  static LogicalPlan share(
      LogicalPlan plan,
      RuleContext context,
      Predicate<LogicalPlan> isCandidate,
      Predicate<SharedSubplan> pays) {
    if (!Write.allIn(plan).isEmpty()) {
      return plan.mapChildren(source -> share(source, context, isCandidate, pays));
    }
    return new SubplanSharing(context, isCandidate, pays).share(plan);
  }

  private LogicalPlan share(LogicalPlan plan) {
    List<LogicalPlan> candidates = new ArrayList<>();
    collect(plan, candidates);
    if (candidates.size() < 2) {
      return plan;
    }
    Map<Integer, List<LogicalPlan>> alike = new LinkedHashMap<>();
    candidates.sort(Comparator.comparingInt(candidate -> -candidate.height()));
    candidates.forEach(
        candidate ->
            alike.computeIfAbsent(tablesOf(candidate), tables -> new ArrayList<>()).add(candidate));
    IdentityHashMap<LogicalPlan, LogicalPlan> replacements = new IdentityHashMap<>();
    List<UnaryOperator<LogicalPlan>> ctes = new ArrayList<>();
    for (List<LogicalPlan> bucket : alike.values()) {
      for (int first = 0; first < bucket.size() - 1; first++) {
        context.deadline().check();
        SharedSubplan shared =
            grow(
                bucket.get(first),
                bucket.subList(first + 1, min(bucket.size(), first + 1 + MAX_ATTEMPTS)));
        if (shared.uses().size() > 1) {
          shared.uses().forEach(use -> use.original().forEach(taken::add));
          ctes.add(shared.define(replacements, context.ids()));
        }
      }
    }
    LogicalPlan result = ctes.isEmpty() ? plan : replace(plan, replacements);
    for (UnaryOperator<LogicalPlan> cte : ctes) {
      result = cte.apply(result);
    }
    return result;
  }

  private void collect(LogicalPlan node, List<LogicalPlan> candidates) {
    if (node.contains(Trait.AGGREGATE) && !(node instanceof Barrier)) {
      if (isCandidate.test(node)
          && !node.containsAny(NEVER_SHARED)
          && node.contains(Trait.RELATION)
          && node.height() <= MAX_HEIGHT) {
        candidates.add(node);
      }
      for (int i = 0; i < node.children().size(); i++) {
        collect(node.children().get(i), candidates);
      }
      if (node.expressionsContain(Trait.SUBQUERY)) {
        node.subqueries().forEach(subquery -> collect(subquery, candidates));
      }
    }
  }

  /** A hash of the tables that a plan reads, in their order. */
  private static int tablesOf(LogicalPlan plan) {
    int hash = plan instanceof Relation relation ? relation.table().name().name().hashCode() : 0;
    for (int i = 0; i < plan.children().size(); i++) {
      hash += (1 + 30 * i) * tablesOf(plan.children().get(i));
    }
    return hash;
  }

  private SharedSubplan grow(LogicalPlan first, List<LogicalPlan> others) {
    SharedSubplan shared = SharedSubplan.of(first);
    if (!isShareable(first)) {
      return shared;
    }
    for (LogicalPlan other : others) {
      if (shared.fused().expressions().size() + other.expressions().size() <= MAX_EXPRESSIONS
          && !shared.uses().exists(use -> use.original().exists(node -> node == other))
          && isShareable(other)) {
        SharedSubplan grown = shared.plus(other);
        shared = grown != null && !mixesDistinctCalls(grown) && pays.test(grown) ? grown : shared;
      }
    }
    return shared;
  }

  /**
   * DISTINCT calls over different rows gain nothing together: each keeps its own set of values, and
   * would have to test every row that any of the others reads.
   */
  private static boolean mixesDistinctCalls(SharedSubplan shared) {
    Set<Expression> filters = new HashSet<>();
    for (Expression entry : shared.fused().expressions()) {
      if (entry instanceof Alias alias
          && alias.expression() instanceof AggregateCall call
          && call.isDistinct()) {
        filters.add(call.filter());
      }
    }
    return filters.size() > 1;
  }

  private boolean isShareable(LogicalPlan plan) {
    return !plan.exists(taken::contains)
        && plan.outerReferences().isEmpty()
        && !(context.isStrict() && plan.canFail())
        && context.facts().isRepeatable(plan);
  }

  private static LogicalPlan replace(
      LogicalPlan node, IdentityHashMap<LogicalPlan, LogicalPlan> replacements) {
    LogicalPlan replacement = replacements.get(node);
    return replacement != null || !node.contains(Trait.AGGREGATE)
        ? Objects.requireNonNullElse(replacement, node)
        : node.mapChildren(child -> replace(child, replacements))
            .mapSubqueries(subquery -> replace(subquery, replacements));
  }
}
