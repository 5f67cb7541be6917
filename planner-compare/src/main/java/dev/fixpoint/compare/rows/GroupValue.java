package dev.fixpoint.compare.rows;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Routine;
import io.vavr.collection.Array;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An aggregate over a known number of rows, as a scalar expression that a solver can evaluate. */
final class GroupValue {
  private GroupValue() {}

  /** Each row is the call's arguments, then its filter. */
  static Expression of(AggregateCall call, Array<Array<Expression>> rows) {
    if (rows.size() == 1
        && call.filter().isTrue()
        && call.routine().has(AggregateRoutine.Property.IDENTITY_ON_ONE_ROW)) {
      return rows.head().head();
    }
    Routine routine =
        Routine.of("group", (self, environment) -> result(call, self.arguments(), environment));
    return new Call(routine, rows.flatMap(row -> row), call.type());
  }

  private static @Nullable Object result(
      AggregateCall call, Array<Expression> cells, Environment environment) {
    AggregateRoutine.Accumulator accumulator = call.newAccumulator();
    int width = call.arguments().size();
    Set<List<@Nullable Object>> seen = new HashSet<>();
    for (int start = 0; start < cells.size(); start += width + 1) {
      if (Boolean.TRUE.equals(cells.get(start + width).evaluate(environment))) {
        @Nullable Object[] arguments = new Object[width];
        for (int i = 0; i < width; i++) {
          arguments[i] = cells.get(start + i).evaluate(environment);
        }
        if (!call.isDistinct() || seen.add(Arrays.asList(arguments))) {
          accumulator.add(arguments);
        }
      }
    }
    return accumulator.result();
  }
}
