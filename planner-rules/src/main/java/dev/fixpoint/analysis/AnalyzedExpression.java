package dev.fixpoint.analysis;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression that was analyzed by itself, such as a check constraint or a row filter. Fixpoint
 * alone implements it.
 */
public interface AnalyzedExpression {
  /** The columns of the schema that it was analyzed against, with the ids 0, 1, 2... */
  Array<Column> input();

  /** The resolved expression, which reads the {@link #input} columns. */
  Expression expression();

  default DataType type() {
    return expression().type();
  }

  /**
   * The value for a row that has one value for each input column, of the class that {@link
   * dev.fixpoint.type.TypeKind} gives for its type.
   */
  @Nullable Object evaluate(List<? extends @Nullable Object> row);
}
