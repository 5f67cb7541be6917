package dev.fixpoint.expr;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.support.WorkBudget;
import dev.fixpoint.limit.Deadline;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * What an expression is evaluated in: the current row, and what lasts for a query. This class has
 * no row and serves constants; the interpreter extends it. It belongs to one thread.
 */
public class Environment {

  private final List<@Nullable Object> lambdaVariables = new ArrayList<>();
  private @Nullable IdentityHashMap<Expression, Object> states;
  private @Nullable Instant queryStart;
  private @Nullable RandomGenerator random;
  private @Nullable WorkBudget budget;

  protected Environment() {}

  /** For Fixpoint's own modules; an engine cannot name the budget. */
  @SuppressWarnings("exports")
  public Environment(WorkBudget budget) {
    this.budget = budget;
  }

  /** The current row's value for a column; {@code null} is NULL. */
  public @Nullable Object valueOf(Column column) {
    throw SqlException.internal(column + " has no value here");
  }

  public @Nullable Object valueOfSubquery(Expression subquery) {
    throw SqlException.internal(subquery + " has no value here");
  }

  /** The one instant that is "now" throughout the query. */
  public Instant queryStart() {
    if (queryStart == null) {
      queryStart = Instant.now().truncatedTo(ChronoUnit.MICROS);
    }
    return queryStart;
  }

  public RandomGenerator random() {
    if (random == null) {
      random = new Random();
    }
    return random;
  }

  /** What one nondeterministic call carries from row to row, like its seeded generator. */
  public <S> S stateOf(Expression call, Class<S> kind, Supplier<S> initial) {
    if (states == null) {
      states = new IdentityHashMap<>();
    }
    return kind.cast(states.computeIfAbsent(call, first -> initial.get()));
  }

  /** What a function that may run long must check now and then. */
  public Deadline deadline() {
    return budget == null ? Deadline.NONE : budget.deadline();
  }

  /** For the built-in functions. An engine's function checks {@link #deadline} instead. */
  @SuppressWarnings("exports")
  public final WorkBudget budget() {
    if (budget == null) {
      budget = WorkBudget.until(deadline());
    }
    return budget;
  }

  final @Nullable Object lambdaVariable(int slot) {
    return lambdaVariables.get(slot);
  }

  /** Sets a lambda variable and returns the value that it had. */
  final @Nullable Object bind(int slot, @Nullable Object value) {
    while (lambdaVariables.size() <= slot) {
      lambdaVariables.add(null);
    }
    return lambdaVariables.set(slot, value);
  }
}
