package dev.fixpoint.optimizer;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.cost.CostSettings;
import dev.fixpoint.executor.RuleExecutor;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.Batch;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.scan.Scan;
import dev.fixpoint.type.StructField;
import io.vavr.collection.Array;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The built-in rules, with a user's changes to them. It is immutable and safe to share. */
public final class Optimizer {
  private static final Array<Batch> BUILT_IN = Batches.standard();
  private static final Optimizer STANDARD = new Optimizer(BUILT_IN, false, CostSettings.DEFAULT);

  private final Array<Batch> batches;
  private final boolean strict;
  private final CostSettings costSettings;
  private final RuleExecutor executor;
  private volatile @Nullable ParameterBinder binder;

  private Optimizer(Array<Batch> batches, boolean strict, CostSettings costSettings) {
    this.batches = batches;
    this.costSettings = costSettings;
    this.strict = strict;
    this.executor =
        new RuleExecutor(batches, rule -> BUILT_IN.exists(batch -> batch.rules().contains(rule)));
  }

  public static Optimizer standard() {
    return STANDARD;
  }

  /** Adds a rule after the others of a phase. */
  public Optimizer withRule(Phase phase, Rule rule) {
    String name = Batches.nameOf(phase);
    return new Optimizer(
        batches.map(batch -> batch.name().equals(name) ? batch.plus(List.of(rule)) : batch),
        strict,
        costSettings);
  }

  /**
   * Adds a batch after a phase's rules, and after the batches that were added there before. The
   * built-in operator rules run again after a batch of their phase.
   */
  public Optimizer withBatch(Phase phase, Batch batch) {
    if (batches.exists(other -> other.name().equals(batch.name()))) {
      throw new IllegalArgumentException("the optimizer has a batch " + batch.name() + " already");
    }
    return new Optimizer(Batches.insert(batch, phase, batches), strict, costSettings);
  }

  /**
   * Switches a rule off, in every batch.
   *
   * @throws IllegalArgumentException if no rule has that name
   */
  public Optimizer without(String ruleName) {
    if (!ruleNames().contains(ruleName) && !STANDARD.ruleNames().contains(ruleName)) {
      throw new IllegalArgumentException("the optimizer has no rule " + ruleName);
    }
    return new Optimizer(
        batches.map(batch -> batch.without(Set.of(ruleName))), strict, costSettings);
  }

  /** Under the strict setting, nothing that can fail is evaluated on rows that it did not meet. */
  public Optimizer withStrict(boolean isStrict) {
    return isStrict == strict ? this : new Optimizer(batches, isStrict, costSettings);
  }

  public Optimizer withCostSettings(CostSettings settings) {
    return new Optimizer(batches, strict, settings);
  }

  /** Where its estimates and costs come from. */
  public CostSettings costSettings() {
    return costSettings;
  }

  /** The batches in their order, users' rules included. */
  public Array<Batch> batches() {
    return batches;
  }

  /** The name of each rule, once, in the order of the batches. */
  public Array<String> ruleNames() {
    return batches.flatMap(Batch::rules).map(Rule::name).distinct();
  }

  public LogicalPlan optimize(LogicalPlan plan) {
    return optimize(plan, RuleListener.NONE, Deadline.NONE);
  }

  /**
   * Optimizes a resolved plan. Fails with CANCELLED once the deadline has passed or the thread is
   * interrupted.
   */
  public LogicalPlan optimize(LogicalPlan plan, RuleListener listener, Deadline deadline) {
    return optimize(plan, QueryContext.DEFAULT.withListener(listener).withDeadline(deadline));
  }

  /** Optimizes with the context's listener and deadline, and shows the context to the rules. */
  public LogicalPlan optimize(LogicalPlan plan, QueryContext context) {
    if (!plan.isResolved()) {
      throw new IllegalArgumentException("only an analyzed plan can be optimized");
    }
    // A plan that was optimized before may now have more to offer to its sources.
    return executor.execute(
        Scan.inlineAll(plan),
        new RuleContext(plan, strict, context.deadline(), context, costSettings),
        context.listener());
  }

  /**
   * Optimizes an analyzed plan whose parameters are open. {@code Planner.prepare} does so for SQL.
   *
   * @param parameters the order in which {@link PreparedPlan#bind(Literal...)} takes values; any
   *     other parameters of the plan follow these
   */
  public PreparedPlan prepare(
      LogicalPlan plan, Array<StructField> parameters, QueryContext context) {
    ParameterBinder known = binder;
    if (known == null) {
      int scans = batches.indexWhere(batch -> batch.name().equals(Batches.SCANS));
      known =
          new ParameterBinder(
              new Optimizer(batches.take(scans), strict, costSettings),
              new Optimizer(batches.drop(scans), strict, costSettings),
              strict);
      binder = known;
    }
    return new PreparedPlan(plan, ParameterValues.openIn(plan, parameters), known, context);
  }
}
