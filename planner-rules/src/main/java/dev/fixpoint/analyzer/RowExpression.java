package dev.fixpoint.analyzer;

import dev.fixpoint.analysis.AnalyzedExpression;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.value.OutsideValues;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression over one row, whose columns have the ids 0, 1, 2... */
record RowExpression(Array<Column> input, Expression expression) implements AnalyzedExpression {
  @Override
  public @Nullable Object evaluate(List<? extends @Nullable Object> row) {
    List<@Nullable Object> values = OutsideValues.row(new ArrayList<>(row), input, "the row");
    Environment environment =
        new Environment() {
          @Override
          public @Nullable Object valueOf(Column column) {
            return values.get(column.id());
          }
        };
    return DeepStack.<@Nullable Object>callFor(
        expression.height(), () -> expression.evaluate(environment));
  }
}
