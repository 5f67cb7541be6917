package dev.fixpoint.compare.rows;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Changes cells until conditions on them hold, by local search: it repairs one false condition at a
 * time, and may fail. It asks nothing of a function but its values, so it serves an engine's too.
 */
final class GoalSolver {
  private static final int ROUNDS = 5;
  private static final int FAILURES_TO_GIVE_UP = 2;
  private static final int CELLS_TO_TRY = 3;
  private static final int CONSTANTS_TO_TRY = 3;
  private static final int RANDOM_VALUES_TO_TRY = 5;

  private final Cells cells;
  private final Draws draws;
  private final ValuePool pool;
  private final IdentityHashMap<Expression, Integer> failures = new IdentityHashMap<>();

  GoalSolver(Cells cells, Draws draws, ValuePool pool) {
    this.cells = cells;
    this.draws = draws;
    this.pool = pool;
  }

  /** Makes as many of the goals true as it can. */
  void solve(Collection<Expression> goals) {
    for (Expression goal : goals) {
      if ((goal.is(Operator.EQUAL) || goal.is(Operator.NULL_SAFE_EQUAL))
          && goal.children().head() instanceof Column first
          && goal.children().last() instanceof Column second
          && first.type().equals(second.type())) {
        cells.merge(first, second);
      }
    }
    boolean changed = true;
    for (int round = 0; changed && round < ROUNDS; round++) {
      changed = false;
      for (Expression goal : goals) {
        if (failures.getOrDefault(goal, 0) < FAILURES_TO_GIVE_UP
            && !goal.references().isEmpty()
            && !has(goal, true)) {
          changed = true;
          make(goal, true);
          failures.merge(goal, has(goal, true) ? 0 : 1, Integer::sum);
        }
      }
    }
  }

  /** Tries to give a condition a truth value. */
  void make(Expression condition, boolean truth) {
    if (has(condition, truth)) {
      return;
    }
    if (condition instanceof Connective connective) {
      Array<Expression> operands = connective.operands();
      (connective.decidingValue() == truth ? Array.of(draws.pick(operands)) : operands)
          .forEach(operand -> make(operand, truth));
    } else if (condition.is(Operator.NOT)) {
      make(condition.children().head(), !truth);
    } else {
      Array<Case> choices = condition.collect(Case.class);
      if (!choices.isEmpty()) {
        Case choice = draws.pick(choices);
        make(choice.condition(draws.below(choice.branchCount())), draws.percent(75));
      }
      repair(condition, () -> has(condition, truth));
    }
  }

  /** Moves a comparison to where it flips: its sides become equal, or as close as they can be. */
  void tighten(Expression comparison) {
    Array<Column> unknowns = comparison.collect(Column.class);
    if (unknowns.isEmpty()) {
      return;
    }
    if (draws.percent(60)) {
      repair(comparison, () -> order(comparison).contains(0));
    } else {
      Column cell = draws.pick(unknowns);
      List<Object> crossing = crossing(comparison, cell);
      if (!crossing.isEmpty()) {
        cells.set(cell, draws.pick(crossing));
      }
    }
  }

  private boolean has(Expression condition, boolean truth) {
    return cells.evaluate(condition) instanceof Boolean value && value == truth;
  }

  private void repair(Expression atom, BooleanSupplier holds) {
    List<Column> unknowns = draws.shuffled(atom.collect(Column.class).distinct());
    if (!holds.getAsBoolean() && cells.evaluate(atom) == null) {
      // A NULL or a zero divisor in one cell hides what another does.
      for (Column cell : unknowns) {
        if (cells.valueOf(cell) == null || draws.percent(30)) {
          cells.set(cell, pool.next(cell.type(), false));
        }
      }
    }
    for (int i = 0; i < Math.min(unknowns.size(), CELLS_TO_TRY) && !holds.getAsBoolean(); i++) {
      Column cell = unknowns.get(i);
      Object old = cells.valueOf(cell);
      if (!tryValues(cell, atom, holds)) {
        cells.set(cell, old);
      }
    }
  }

  private boolean tryValues(Column cell, Expression atom, BooleanSupplier holds) {
    Object old = cells.valueOf(cell);
    Predicate<@Nullable Object> works =
        value -> {
          cells.set(cell, value);
          return holds.getAsBoolean();
        };
    List<Literal> hints = hints(atom, cell);
    for (Literal hint : hints.subList(0, Math.min(hints.size(), CONSTANTS_TO_TRY))) {
      Array<Object> near = NearValues.of(hint, cell.type());
      if (draws.percent(70) ? near.exists(works) : draws.shuffled(near).stream().anyMatch(works)) {
        return true;
      }
    }
    cells.set(cell, old);
    if (atom.children().size() == 2
        && isComparison(atom)
        && crossing(atom, cell).stream().anyMatch(works)) {
      return true;
    }
    for (int i = 0; i < RANDOM_VALUES_TO_TRY; i++) {
      if (works.test(i % 2 == 0 ? pool.next(cell.type(), false) : pool.unusual(cell.type()))) {
        return true;
      }
    }
    return cells.isNullable(cell) && works.test(null);
  }

  /** The values of the operands that do not read the cell, then the constants inside the others. */
  private List<Literal> hints(Expression atom, Column cell) {
    Array<Expression> others =
        atom.children()
            .reject(operand -> operand.references().contains(cell) || operand instanceof Lambda);
    List<Literal> hints =
        draws.shuffled(others.map(other -> new Literal(cells.evaluate(other), other.type())));
    hints.addAll(
        draws.shuffled(
            atom.children().removeAll(others).flatMap(operand -> operand.collect(Literal.class))));
    return hints;
  }

  static boolean isComparison(Expression expression) {
    return expression instanceof Call call
        && (call.operator().isComparison() || call.is(Operator.NULL_SAFE_EQUAL));
  }

  /**
   * Values of a cell on both sides of a point at which the sides of a comparison change their
   * order, as the last day of 1999 and the first of 2000 for {@code year(d) < 2000}.
   */
  private List<Object> crossing(Expression comparison, Column cell) {
    Object old = cells.valueOf(cell);
    NumberLine line = new NumberLine(cell.type());
    Option<Long> start = Option.of(old).flatMap(line::positionOf);
    Option<Integer> before = order(comparison);
    if (start.isEmpty() || before.isEmpty()) {
      return List.of();
    }
    LongPredicate flips =
        position ->
            line.valueAt(position).peek(value -> cells.set(cell, value)).isDefined()
                && order(comparison).exists(now -> !before.contains(now));
    Option<Long> found = Option.none();
    int direction = draws.oneOf(-1, 1);
    for (int i = 0; found.isEmpty() && i < 30; i++) {
      long far = start.get() + (i % 2 == 0 ? direction : -direction) * (1L << (i / 2 * 4));
      found = Option.when(flips.test(far), far);
    }
    List<Object> values = new ArrayList<>();
    for (long far : found) {
      long same = start.get();
      long flipped = far;
      while (Math.abs(flipped - same) > 1) {
        long middle = same + (flipped - same) / 2;
        if (flips.test(middle)) {
          flipped = middle;
        } else {
          same = middle;
        }
      }
      Array.of(flipped, same, 2 * flipped - same, far).flatMap(line::valueAt).forEach(values::add);
    }
    cells.set(cell, old);
    return values;
  }

  /** The sign of the left side minus the right; none if either is NULL. */
  private Option<Integer> order(Expression comparison) {
    Expression left = comparison.children().head();
    Object first = cells.evaluate(left);
    Object second = cells.evaluate(comparison.children().last());
    return first == null || second == null
        ? Option.none()
        : Option.some(Integer.signum(left.type().compare(first, second)));
  }
}
