package dev.fixpoint.facts;

import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;
import java.util.IdentityHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What holds of a plan's rows whatever its tables contain. Every answer errs on the side of knowing
 * less, and nothing is known of the use of a shared CTE, or of a foreign node without {@link
 * NodeFacts}. Inside a correlated subquery, facts are about the rows for one outer row.
 *
 * <p>Answers are remembered by the node's identity, so an instance belongs to one thread.
 */
public final class PlanFacts {
  /** Returned by {@link #maxRows} when no upper bound is known. */
  public static final long UNBOUNDED = Long.MAX_VALUE;

  private static final int USUAL_NODES = 80;

  private final IdentityHashMap<LogicalPlan, ColumnSet> notNull =
      new IdentityHashMap<>(USUAL_NODES);
  private final IdentityHashMap<LogicalPlan, Constraints> constraints =
      new IdentityHashMap<>(USUAL_NODES);
  private final IdentityHashMap<LogicalPlan, Cardinality> cardinalities =
      new IdentityHashMap<>(USUAL_NODES);
  private final Function<LogicalPlan, ColumnSet> deriveNotNull = new NotNullDerivation(this);
  private final Function<LogicalPlan, Constraints> deriveConstraints =
      new ConstraintDerivation(this);
  private final Function<LogicalPlan, Cardinality> deriveCardinality =
      new CardinalityDerivation(this);

  private @Nullable Repeatability repeatability;

  public PlanFacts() {}

  /** The output columns that are NULL in no row. */
  public ColumnSet notNull(LogicalPlan plan) {
    return remembered(notNull, deriveNotNull, plan);
  }

  /** Whether an expression can be NULL for some row of its input. */
  public boolean isNullable(Expression expression, LogicalPlan input) {
    return Nulls.isNullable(expression, notNull(input));
  }

  /** What is true of each row. */
  public Constraints constraints(LogicalPlan plan) {
    return remembered(constraints, deriveConstraints, plan);
  }

  /** What is true of each pair of rows that a join's condition is asked about. */
  public Constraints constraintsOfPairs(JoinPlan join) {
    return constraints(join.left()).plus(constraints(join.right()));
  }

  /** Sets of columns in which no two rows agree, where NULL agrees with NULL. */
  public Array<ColumnSet> uniqueKeys(LogicalPlan plan) {
    return cardinality(plan).keys();
  }

  /** Whether no two rows agree in all these columns, where NULL agrees with NULL. */
  public boolean isUnique(LogicalPlan plan, ColumnSet columns) {
    Cardinality known = cardinality(plan);
    return !known.keys().isEmpty()
        && (known.hasKeyWithin(columns)
            || known.hasKeyWithin(constraints(plan).determinedBy(columns)));
  }

  /** Whether a join's condition lets at most one row of a side match any row of the other. */
  public boolean matchesAtMostOnce(LogicalPlan side, Expression condition) {
    return !uniqueKeys(side).isEmpty()
        && isUnique(side, CardinalityDerivation.pinnedBy(condition, side.outputSet()));
  }

  /** The most rows that the plan can give, or {@link #UNBOUNDED}. */
  public long maxRows(LogicalPlan plan) {
    return cardinality(plan).max();
  }

  /** The fewest rows that the plan can give. */
  public long minRows(LogicalPlan plan) {
    return cardinality(plan).min();
  }

  /**
   * Whether the plan calls nothing nondeterministic. Which rows a limit takes, and how ties are
   * ordered, may still be open.
   */
  public boolean isDeterministic(LogicalPlan plan) {
    return plan.isDeterministic();
  }

  /**
   * Whether a copy of the plan is certain to give the same rows as the plan: it is deterministic,
   * and no limit or function in it depends on an order in which rows may tie.
   */
  public boolean isRepeatable(LogicalPlan plan) {
    if (repeatability == null) {
      repeatability = new Repeatability(this);
    }
    return repeatability.holdsFor(plan);
  }

  Cardinality cardinality(LogicalPlan plan) {
    return remembered(cardinalities, deriveCardinality, plan);
  }

  private static <T> T remembered(
      IdentityHashMap<LogicalPlan, T> known, Function<LogicalPlan, T> derive, LogicalPlan plan) {
    T fact = known.get(plan);
    if (fact == null) {
      fact =
          DeepStack.isNeededFor(plan.height())
              ? DeepStack.call(() -> derive.apply(plan))
              : derive.apply(plan);
      known.put(plan, fact);
    }
    return fact;
  }
}
