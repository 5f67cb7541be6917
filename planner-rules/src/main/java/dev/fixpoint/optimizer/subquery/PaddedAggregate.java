package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine.Property;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Aggregate;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * A global aggregate as the padded side of a left join. This is where a count of no rows stays 0.
 *
 * @param grouped gives no row on empty input, so that it can be given grouping keys
 * @param values the global aggregate's columns, from that row or from the NULLs in its place
 */
record PaddedAggregate(Aggregate grouped, Array<Expression> values) {
  static PaddedAggregate of(Aggregate global, ColumnIds ids) {
    List<Alias> aggregates = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    for (Alias original : global.aggregates()) {
      AggregateCall call = (AggregateCall) original.expression();
      Column column = ids.freshLike(original.column());
      aggregates.add(new Alias(call, column));
      Literal onNoRows = call.valueOnNoRows();
      if (onNoRows.isNull()) {
        values.add(column);
      } else if (call.routine().has(Property.NEVER_NULL)) {
        values.add(Expressions.coalesce(Array.of(column, onNoRows)));
      } else {
        Alias rows = ids.alias(Builtins.call("count", Literal.of(1)), "rows");
        aggregates.add(rows);
        values.add(Case.of(Expressions.isNull(rows.column()), onNoRows, column));
      }
    }
    return new PaddedAggregate(
        Aggregate.grouped(Array.<Column>empty(), Array.ofAll(aggregates), global.child()),
        Array.ofAll(values));
  }
}
