package dev.fixpoint.analyzer.select;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.SortOrder;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Expressions whose values some columns hold already, found again however their operands are
 * ordered.
 */
final class KnownValues {
  private final Map<Expression, Column> columns = new HashMap<>();
  private final BitSet sizes = new BitSet();

  void put(Expression value, Column column) {
    columns.putIfAbsent(CanonicalForm.of(value), column);
    sizes.set(value.size());
  }

  @Nullable Column find(Expression value) {
    return sizes.get(value.size()) ? columns.get(CanonicalForm.of(value)) : null;
  }

  /** Replaces each outermost part that is known by its column. */
  Expression replaceIn(Expression expression) {
    return expression.transformDown(
        node -> {
          Column known = node instanceof Literal || node instanceof SortOrder ? null : find(node);
          return known == null ? node : known;
        });
  }
}
