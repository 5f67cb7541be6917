package dev.fixpoint.rule;

import dev.fixpoint.catalog.Caller;
import dev.fixpoint.cost.CostSettings;
import dev.fixpoint.cost.Estimates;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.support.PlanIds;
import org.jspecify.annotations.Nullable;

/** What a rule can ask for during one run over one plan. It belongs to one thread at a time. */
public final class RuleContext {
  private final LogicalPlan original;
  private final boolean strict;
  private final Deadline deadline;
  private final Caller caller;
  private final PlanFacts facts = new PlanFacts();
  private final CostSettings costSettings;
  private @Nullable Estimates estimates;
  private @Nullable ColumnIds ids;

  /** A context for rewriting this plan, and what it becomes. */
  public RuleContext(LogicalPlan plan, boolean strict, Deadline deadline) {
    this(plan, strict, deadline, Caller.NONE, CostSettings.DEFAULT);
  }

  public RuleContext(
      LogicalPlan plan,
      boolean strict,
      Deadline deadline,
      Caller caller,
      CostSettings costSettings) {
    this.caller = caller;
    this.costSettings = costSettings;
    this.original = plan;
    this.strict = strict;
    this.deadline = deadline;
  }

  /** Hands out ids that the plan does not use. */
  public ColumnIds ids() {
    if (ids == null) {
      ids = PlanIds.after(original);
    }
    return ids;
  }

  /** What is known about the rows of any node, remembered for the whole run. */
  public PlanFacts facts() {
    return facts;
  }

  /** Guesses at the rows and cost of any node. They may choose a rewrite, but never justify one. */
  public Estimates estimates() {
    if (estimates == null) {
      estimates = new Estimates(original, costSettings);
    }
    return estimates;
  }

  /** Whether a rewrite must not evaluate what can fail on any row that it did not meet before. */
  public boolean isStrict() {
    return strict;
  }

  /** What a rule that may run long must check now and then. */
  public Deadline deadline() {
    return deadline;
  }

  /** The {@code QueryContext} that the call was given. */
  public Caller caller() {
    return caller;
  }
}
