package dev.fixpoint.cost;

import static java.lang.Math.min;

import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Estimates the distribution of an expression from those of its columns. */
final class ValueEstimates {
  private static final int PROBED_VALUES = 64;

  private ValueEstimates() {}

  /** The column of which an expression is a cast that keeps its {@link Positions}; else null. */
  static @Nullable Column columnUnderCasts(Expression expression) {
    Expression value = expression;
    while (value instanceof Cast cast && keepsPositions(cast.child().type(), cast.type())) {
      value = cast.child();
    }
    return value instanceof Column column ? column : null;
  }

  private static boolean keepsPositions(DataType from, DataType to) {
    return from.kind() == to.kind()
        || (from.isNumeric() && to.isNumeric())
        || (from.is(TypeKind.DATE) && (to.is(TypeKind.TIMESTAMP) || to.is(TypeKind.TIMESTAMP_NTZ)));
  }

  static ColumnEstimate of(Expression expression, Estimate input) {
    Column bare = columnUnderCasts(expression);
    if (bare != null) {
      return input.column(bare);
    }
    if (expression instanceof Literal literal) {
      return ColumnEstimate.constant(literal.value());
    }
    if (!expression.isDeterministic()) {
      return ColumnEstimate.unknown(input.rows());
    }
    if (expression.type().is(TypeKind.BOOLEAN)) {
      return ColumnEstimate.uniform(2, 0, List.of());
    }
    if (expression instanceof Case choice
        && Array.range(0, choice.branchCount())
            .map(choice::result)
            .append(choice.otherwise())
            .forAll(Literal.class::isInstance)) {
      return ColumnEstimate.uniform(choice.branchCount() + 1, 0, List.of());
    }
    Array<Column> columns = expression.collect(Column.class).distinct();
    if (columns.exists(column -> !input.column(column).rest.isCounted())) {
      return ColumnEstimate.unknown(input.rows());
    }
    if (columns.size() != 1) {
      return ColumnEstimate.uniform(input.distinctValues(columns), 0, List.of());
    }
    ColumnEstimate argument = input.column(columns.head());
    return ColumnEstimate.uniform(
        min(argument.distinct(), probedResults(expression, argument)),
        argument.nulls,
        argument.origins);
  }

  /**
   * A function that maps many sampled values to few results, as {@code year} does, has about that
   * many.
   */
  private static double probedResults(Expression function, ColumnEstimate argument) {
    SampledColumn values =
        argument.origins.isEmpty()
            ? null
            : argument.origins.get(0).table().sampled(argument.origins.get(0).column());
    DataType type = function.collect(Column.class).head().type();
    if (values == null
        || values.distinctValues() < PROBED_VALUES
        || !values.type.equals(type)
        || !SampledRow.canEvaluate(function)) {
      return Chances.MAX_ROWS;
    }
    int[] code = {0};
    SampledRow row = new SampledRow(column -> values.value(code[0]));
    Set<@Nullable Object> results = new HashSet<>();
    for (int i = 0; i < PROBED_VALUES; i++) {
      code[0] = i * values.distinctValues() / PROBED_VALUES;
      results.add(function.type().keyOrNull(row.evaluate(function)));
      if (row.isExhausted() || results.size() > PROBED_VALUES / 2) {
        return Chances.MAX_ROWS;
      }
    }
    return results.size();
  }
}
