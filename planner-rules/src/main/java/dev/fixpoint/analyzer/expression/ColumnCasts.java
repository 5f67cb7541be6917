package dev.fixpoint.analyzer.expression;

import dev.fixpoint.cast.Coercion;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;

/** Casts a plan's columns. */
public final class ColumnCasts {
  private ColumnCasts() {}

  /** The plan with columns of these types, by position; the plan itself if it has them. */
  public static LogicalPlan to(
      Array<DataType> types, LogicalPlan plan, ColumnIds ids, Coercion coercion) {
    Array<NamedExpression> items =
        plan.output()
            .zipWith(
                types,
                (column, type) ->
                    column.type().equals(type)
                        ? column
                        : ids.alias(coercion.cast(column, type), column.name()));
    return Project.of(items, plan);
  }
}
