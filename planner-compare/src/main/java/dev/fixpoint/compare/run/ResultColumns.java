package dev.fixpoint.compare.run;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.support.PlanIds;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** Gives the columns of two queries one type each, so that their values can be compared. */
public final class ResultColumns {
  private ResultColumns() {}

  /**
   * The plan, with each column whose type is not the other plan's converted. Numbers of one scale
   * stay numbers, so the int 1 is the bigint 1. Anything else becomes text: 1.0 is not 1.00.
   */
  public static LogicalPlan comparableWith(LogicalPlan other, LogicalPlan plan) {
    Array<DataType> types = other.output().map(Column::type);
    if (types.size() != plan.output().size() || types.equals(plan.output().map(Column::type))) {
      return plan;
    }
    ColumnIds ids = PlanIds.after(plan);
    return new Project(
        plan.output()
            .zipWith(
                types,
                (column, type) ->
                    ids.alias(converted(column, commonType(column.type(), type)), column.name())),
        plan);
  }

  private static Expression converted(Column column, DataType type) {
    return column.type().equals(type) ? column : Casts.cast(column, type);
  }

  private static DataType commonType(DataType own, DataType other) {
    if (own.equals(other) || other.is(TypeKind.NULL)) {
      return own;
    } else if (own.is(TypeKind.NULL)) {
      return other;
    }
    Option<Integer> scale = scaleOf(own);
    return scale.isDefined() && scale.equals(scaleOf(other))
        ? DataTypes.decimal(DecimalType.MAX_PRECISION, scale.get())
        : DataTypes.STRING;
  }

  private static Option<Integer> scaleOf(DataType type) {
    return type instanceof DecimalType decimal
        ? Option.some(decimal.scale())
        : Option.when(type.isIntegral(), 0);
  }
}
