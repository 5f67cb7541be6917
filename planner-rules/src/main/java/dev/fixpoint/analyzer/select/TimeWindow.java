package dev.fixpoint.analyzer.select;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.expression.TimeWindowCalls;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.unresolved.UnresolvedFunction;
import io.vavr.collection.Array;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one call of {@code window} or {@code session_window} that a SELECT may have. It stands for a
 * column that is added to the SELECT's input. Rows without a time are in no window, and are
 * dropped.
 */
abstract sealed class TimeWindow permits SlidingWindow, SessionWindow {
  private static final TraitSet NOT_OF_ONE_ROW =
      TraitSet.of(Trait.AGGREGATE_CALL, Trait.WINDOW_CALL);

  final AnalysisState state;
  final Column column;
  private final UnresolvedFunction written;
  private final Array<Expression> arguments;
  private final Alias time;

  TimeWindow(UnresolvedFunction written, Array<Expression> arguments, AnalysisState state) {
    this.state = state;
    this.written = written;
    this.arguments = arguments;
    this.time = state.ids().alias(TimeWindowCalls.timeOf(arguments.head(), state), "time");
    this.column =
        state.ids().fresh(NameIndex.fold(written.name()), TimeWindowCalls.windowType(time.type()));
  }

  static TimeWindow of(
      UnresolvedFunction call, Array<Expression> arguments, QueryScope scope, AnalysisState state) {
    boolean isSession = !call.name().equalsIgnoreCase("window");
    if (arguments.size() < 2 || arguments.size() > (isSession ? 2 : 4)) {
      throw new SqlException(
          "WRONG_NUM_ARGS",
          "`" + call.name() + "` takes " + (isSession ? "2" : "2 to 4") + " arguments");
    }
    if (arguments.exists(
        value -> value.containsAny(NOT_OF_ONE_ROW) || Lambda.hasFreeVariable(value))) {
      throw SqlException.unsupported("a time window over anything but the columns of a row");
    }
    return isSession
        ? new SessionWindow(call, arguments, scope, state)
        : new SlidingWindow(call, arguments, state);
  }

  /** The column, for this call or for another that means the same. */
  final Column columnFor(UnresolvedFunction call, Supplier<Array<Expression>> itsArguments) {
    if (!call.equals(written)
        && !(call.name().equalsIgnoreCase(written.name())
            && itsArguments.get().equals(arguments))) {
      throw SqlException.unsupported("more than one time window in a SELECT");
    }
    return column;
  }

  /** The input with the window's column. The grouping is null if the SELECT has none. */
  final LogicalPlan addTo(LogicalPlan input, @Nullable Grouping grouping) {
    LogicalPlan timed = new Filter(Expressions.isNotNull(time.column()), extended(input, time));
    return addTo(timed, time.column(), grouping);
  }

  abstract LogicalPlan addTo(LogicalPlan input, Column time, @Nullable Grouping grouping);

  final LogicalPlan withBounds(LogicalPlan input, Expression start, Expression end) {
    Expression bounds = Expressions.struct(Array.of("start", "end"), Array.of(start, end));
    return extended(input, new Alias(bounds, column));
  }

  static LogicalPlan extended(LogicalPlan input, Alias more) {
    return new Project(Array.<NamedExpression>narrow(input.output()).append(more), input);
  }
}
