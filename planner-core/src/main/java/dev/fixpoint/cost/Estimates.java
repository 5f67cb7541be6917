package dev.fixpoint.cost;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.control.Option;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The estimated rows and cost of the nodes of a plan, and of what rules make of it. Statistics are
 * asked for when a table is first met. Answers are remembered by the node's identity, so an
 * instance belongs to one thread.
 */
public final class Estimates {
  private final LogicalPlan root;
  private final CostSettings settings;
  private final EstimateDerivation derivation = new EstimateDerivation(this);
  private final IdentityHashMap<LogicalPlan, Estimate> estimates = new IdentityHashMap<>();
  private final IdentityHashMap<LogicalPlan, Double> costs = new IdentityHashMap<>();
  private final IdentityHashMap<Table, Option<TableProfile>> profiles = new IdentityHashMap<>();
  private final Map<Integer, LogicalPlan> ctes = new HashMap<>();
  private @Nullable Boolean hasStatistics;
  private boolean hasRootCtes;
  private int depth;

  /** Estimates for a resolved plan, whose CTEs its nodes may use. */
  public Estimates(LogicalPlan root, CostSettings settings) {
    this.root = root;
    this.settings = settings;
  }

  public CostSettings settings() {
    return settings;
  }

  /** Whether any table of the plan has statistics, or the engine estimates rows itself. */
  public boolean hasStatistics() {
    if (hasStatistics == null) {
      hasStatistics =
          settings.estimator() != RowEstimator.BUILT_IN
              || DeepStack.callFor(root.height(), () -> hasStatistics(root));
    }
    return hasStatistics;
  }

  private boolean hasStatistics(LogicalPlan plan) {
    if (plan instanceof Relation relation) {
      return profileOf(relation.table()) != null;
    }
    if (plan instanceof EstimatedPlan) {
      return of(plan).isFromStatistics();
    }
    for (int i = 0; i < plan.children().size(); i++) {
      if (hasStatistics(plan.children().get(i))) {
        return true;
      }
    }
    return plan.expressionsContain(Trait.SUBQUERY) && plan.subqueries().exists(this::hasStatistics);
  }

  /** Makes known the CTEs of a plan that a rule has built, so that their uses can be estimated. */
  public void defineCtes(LogicalPlan plan) {
    if (plan.contains(Trait.WITH)) {
      plan.forEachWithSubqueries(
          node -> {
            if (node instanceof With with) {
              define(with);
            }
          });
    }
  }

  /** In a correlated subquery, the estimate is for one outer row. */
  public Estimate of(LogicalPlan plan) {
    Estimate estimate = estimates.get(plan);
    if (estimate == null) {
      estimate = derive(plan);
      if (settings.estimator() != RowEstimator.BUILT_IN) {
        Estimate adjusted =
            estimate.withRows(Chances.rows(settings.estimator().rows(plan, estimate.rows())));
        estimate =
            new Estimate(
                adjusted.rows(), true, adjusted.depth() + 1, plan::outputSet, adjusted::column);
      }
      estimates.put(plan, estimate);
    }
    return estimate;
  }

  private Estimate derive(LogicalPlan plan) {
    // A use of a CTE is estimated on top of its definition, so the depth can exceed any height.
    if (DeepStack.isNeededFor(depth + plan.height())) {
      return DeepStack.call(() -> derive(plan));
    }
    depth++;
    try {
      return derivation.of(plan);
    } finally {
      depth--;
    }
  }

  public double rows(LogicalPlan plan) {
    return of(plan).rows();
  }

  /** The cost of a whole plan under the {@link CostModel}. Each subquery counts once. */
  public double cost(LogicalPlan plan) {
    Double cost = costs.get(plan);
    if (cost == null) {
      cost = DeepStack.callFor(plan.height(), () -> sumOfCosts(plan));
      costs.put(plan, cost);
    }
    return cost;
  }

  private double sumOfCosts(LogicalPlan plan) {
    double cost = ownCost(plan);
    for (int i = 0; i < plan.children().size(); i++) {
      cost += cost(plan.children().get(i));
    }
    if (plan.expressionsContain(Trait.SUBQUERY)) {
      for (LogicalPlan subquery : plan.subqueries()) {
        cost += cost(subquery);
      }
    }
    return cost;
  }

  private double ownCost(LogicalPlan node) {
    CostModel model = settings.model();
    double rows = rows(node);
    if (node instanceof JoinPlan join) {
      Estimate left = of(join.left());
      Estimate right = of(join.right());
      return left.hasJoinKey(
              right,
              join.type() == JoinType.MARK
                  ? join.conjuncts().append(join.markTest())
                  : join.conjuncts())
          ? model.hashJoin(join.type(), left.rows(), right.rows(), rows)
          : model.nestedLoopJoin(join.type(), left.rows(), right.rows(), rows);
    } else if (node instanceof Aggregate
        || node instanceof GroupingSets
        || node instanceof Distinct) {
      return model.aggregate(rows(node.children().head()), rows);
    } else if (node instanceof Sort || node instanceof Window) {
      return model.sort(rows);
    } else if (node instanceof With with) {
      return model.materialize(rows(with.definition()));
    }
    return node.children().isEmpty() ? model.scan(rows) : 0;
  }

  void define(With with) {
    ctes.put(with.id(), with.definition());
  }

  @Nullable LogicalPlan definitionOf(CteRef use) {
    if (!hasRootCtes) {
      hasRootCtes = true;
      Map<Integer, LogicalPlan> later = new HashMap<>(ctes);
      defineCtes(root);
      ctes.putAll(later);
    }
    return ctes.get(use.cteId());
  }

  @Nullable TableProfile profileOf(Table table) {
    return profiles.computeIfAbsent(table, each -> Option.of(settings.profileOf(each))).getOrNull();
  }
}
