package dev.fixpoint.compare.rows;

import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Function;

/**
 * Makes up rows that get through the joins and filters of some plans, or only just fail to. Random
 * rows would seldom pass even one selective filter.
 */
public final class RowDeriver {
  /** What {@code current_timestamp} gives, wherever rows are made up or run. */
  public static final Instant QUERY_START = Instant.parse("2020-01-02T03:04:05Z");

  private static final int LARGEST_SIZE = 130;
  private static final int MOST_OPEN_CONDITIONS = 6;

  private final Array<LogicalPlan> plans;
  private final Array<Literal> constants;
  private final Array<Integer> sizes;
  private final Function<DataType, TypeValues> values;

  /** The plans read the same tables, as a query and its rewrite do. */
  public RowDeriver(Array<LogicalPlan> plans, Function<DataType, TypeValues> values) {
    this.plans = plans;
    this.constants = plans.flatMap(NearValues::constantsOf).distinct();
    this.sizes = plans.flatMap(RowDeriver::sizesIn).distinct();
    this.values = values;
  }

  /** Whether a limit or a test of a count or rank calls for more rows than a table usually gets. */
  public boolean needsManyRows() {
    return !sizes.isEmpty();
  }

  /**
   * The rows of a seed, which keep their tables' promises.
   *
   * @param many whether one group or limit gets as many rows as a constant of the plans says
   */
  public FilledTables derive(long seed, boolean many) {
    Draws draws = new Draws(seed);
    Cells cells = new Cells();
    ValuePool pool = new ValuePool(draws, constants, values);
    DraftRows rows = new DraftRows(cells, draws, pool);
    Derivation derivation = new Derivation(cells, rows, draws, pool, many ? sizes : Array.empty());
    derivation.derive(draws.pick(plans));
    if (!many && draws.percent(20)) {
      derivation.derive(draws.pick(plans));
    }
    List<Expression> goals = new ArrayList<>(new LinkedHashSet<>(derivation.goals()));
    if (!goals.isEmpty() && draws.percent(20)) {
      int broken = draws.below(goals.size());
      goals.set(broken, Expressions.not(goals.get(broken)));
    }
    solve(
        new GoalSolver(cells, draws, pool),
        goals,
        derivation.openConditions(),
        rows.keyGoals(),
        draws);
    if (draws.percent(12)) {
      rows.blankOneOf(
          ColumnSet.referencedBy(Array.ofAll(goals).appendAll(derivation.openConditions())));
    }
    return FilledTables.keepingPromises(plans.flatMap(PlanTables::of), rows.values());
  }

  private static void solve(
      GoalSolver solver,
      List<Expression> goals,
      List<Expression> open,
      List<Expression> keyGoals,
      Draws draws) {
    Array<Expression> comparisons =
        Array.ofAll(goals).appendAll(open).flatMap(RowDeriver::comparisonsIn);
    List<Expression> all = new ArrayList<>(goals);
    all.addAll(keyGoals);
    solver.solve(all);
    int openPercent = draws.oneOf(0, 50, 100);
    for (Expression condition : Array.ofAll(draws.shuffled(open)).take(MOST_OPEN_CONDITIONS)) {
      if (draws.percent(openPercent)) {
        solver.make(condition, draws.percent(75));
      }
    }
    for (int i = draws.oneOf(0, 1, 1, 2, 3); i > 0 && !comparisons.isEmpty(); i--) {
      solver.tighten(draws.pick(comparisons));
    }
    solver.solve(all);
  }

  /** Leaves out the equalities of two cells, which have no boundary to look for. */
  private static List<Expression> comparisonsIn(Expression condition) {
    List<Expression> found = new ArrayList<>();
    condition.walk(
        part -> {
          boolean joins =
              part.size() == 3 && (part.is(Operator.EQUAL) || part.is(Operator.NULL_SAFE_EQUAL));
          if (GoalSolver.isComparison(part) && !joins) {
            found.add(part);
          }
          return !(part instanceof Lambda);
        });
    return found;
  }

  /** The counts of limits, and the whole numbers that stand above a grouping or a window. */
  private static Array<Integer> sizesIn(LogicalPlan plan) {
    List<Long> sizes = new ArrayList<>();
    for (LogicalPlan node : PlanTables.nodes(plan)) {
      if (node instanceof Limit limit) {
        sizes.add(limit.end());
      } else if (node.contains(Trait.AGGREGATE)
          || node.contains(Trait.GROUPING_SETS)
          || node.contains(Trait.WINDOW)) {
        for (Literal constant : node.expressions().flatMap(root -> root.collect(Literal.class))) {
          if (constant.type().isIntegral() && constant.value() instanceof Number number) {
            sizes.add(number.longValue());
          }
        }
      }
    }
    return Array.ofAll(sizes).filter(size -> size > 3 && size <= LARGEST_SIZE).map(Long::intValue);
  }
}
