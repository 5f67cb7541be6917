package dev.fixpoint.analyzer.select;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.expression.ImpliedCalls;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowFrame;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Window;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.unresolved.UnresolvedFunction;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code GROUP BY k, session_window(time, gap)}: each row lasts from its time until a gap later,
 * and the rows of one {@code k} that overlap or touch make a session. Three window functions find
 * them:
 *
 * <pre>
 * time  until  reached  start  end    reached: the latest until of the rows before
 * 1     6      NULL     1      9      start:   the latest time so far that is past reached
 * 4     9      6        1      9      end:     the latest until among the rows of one start
 * 20    25     9        20     25
 * </pre>
 */
final class SessionWindow extends TimeWindow {
  private static final WindowFrame ROWS_BEFORE =
      new WindowFrame(
          WindowFrame.Unit.ROWS,
          WindowFrame.Bound.of(WindowFrame.Side.UNBOUNDED_PRECEDING),
          new WindowFrame.Bound(WindowFrame.Side.PRECEDING, Literal.of(1)));

  private final Expression gap;
  private final QueryScope scope;

  SessionWindow(
      UnresolvedFunction call, Array<Expression> arguments, QueryScope scope, AnalysisState state) {
    super(call, arguments, state);
    DataType type = arguments.last().type();
    if (!type.is(TypeKind.STRING) && !type.is(TypeKind.CALENDAR_INTERVAL)) {
      throw new SqlException(
          "DATATYPE_MISMATCH", "the gap of a session is a string like '5 minutes', not " + type);
    }
    this.gap = Casts.implicit(arguments.last(), DataTypes.CALENDAR_INTERVAL);
    this.scope = scope;
  }

  @Override
  LogicalPlan addTo(LogicalPlan input, Column time, @Nullable Grouping grouping) {
    Array<Expression> keys = otherKeys(grouping);
    Array<SortOrder> byTime = Array.of(SortOrder.ascending(time));

    Alias until =
        state.ids().alias(ImpliedCalls.bind("+", Array.of(time, gap), scope, state), "until");
    LogicalPlan plan =
        new Filter(
            Expressions.compare(Operator.GREATER, until.column(), time), extended(input, until));

    Alias reached = latest("reached", until.column(), keys, byTime, ROWS_BEFORE);
    Expression continues = Expressions.compare(Operator.LESS_OR_EQUAL, time, reached.column());
    Expression opening = Case.of(continues, Literal.nullOf(time.type()), time);
    Alias start = latest("start", opening, keys, byTime, WindowFrame.THROUGH_PEERS);
    Alias end =
        latest(
            "end",
            until.column(),
            keys.append(start.column()),
            Array.empty(),
            WindowFrame.WHOLE_PARTITION);
    for (Alias function : List.of(reached, start, end)) {
      plan = new Window(Array.of(function), plan);
    }
    return withBounds(plan, start.column(), end.column());
  }

  private Array<Expression> otherKeys(@Nullable Grouping grouping) {
    if (grouping == null || grouping.sets() != null || !grouping.keys().contains(column)) {
      throw SqlException.unsupported("`session_window` other than as a key of a plain GROUP BY");
    }
    Array<Expression> keys = grouping.keys().filter(key -> !key.references().contains(column));
    if (keys.exists(key -> !key.isDeterministic() || key.contains(Trait.SUBQUERY))) {
      throw SqlException.unsupported(
          "`session_window` beside a key that is random or holds a subquery");
    }
    return keys;
  }

  private Alias latest(
      String name,
      Expression time,
      Array<Expression> partitionBy,
      Array<SortOrder> orderBy,
      WindowFrame frame) {
    return state
        .ids()
        .alias(new WindowCall(Builtins.call("max", time), partitionBy, orderBy, frame), name);
  }
}
