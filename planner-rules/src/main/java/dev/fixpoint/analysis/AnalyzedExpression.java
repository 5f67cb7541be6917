package dev.fixpoint.analysis;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression that was analyzed by itself, such as a check constraint or a row filter.
 *
 * @param input the columns of the schema that it was analyzed against, with the ids 0, 1, 2...
 */
public record AnalyzedExpression(Array<Column> input, Expression expression) {
  public DataType type() {
    return expression.type();
  }

  /** The value for a row that has one value for each input column. */
  public @Nullable Object evaluate(List<? extends @Nullable Object> row) {
    Environment environment =
        new Environment() {
          @Override
          public @Nullable Object valueOf(Column column) {
            return row.get(column.id());
          }
        };
    return DeepStack.<@Nullable Object>callFor(
        expression.height(), () -> expression.evaluate(environment));
  }
}
