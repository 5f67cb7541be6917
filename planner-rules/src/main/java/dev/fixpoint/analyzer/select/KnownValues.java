package dev.fixpoint.analyzer.select;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.plan.CanonicalForm;
import dev.fixpoint.tree.support.DeepStack;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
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
    if (DeepStack.isNeededFor(expression.height())) {
      return DeepStack.call(() -> replaceIn(expression));
    }
    Column known =
        expression instanceof Literal || expression instanceof SortOrder ? null : find(expression);
    if (known != null) {
      return known;
    }
    return mapOperands(expression, this::replaceIn);
  }

  /**
   * Rewrites the children, but not the scale of {@code round(x, 1 + 1)}: it must stay a constant.
   */
  static Expression mapOperands(Expression parent, UnaryOperator<Expression> rewrite) {
    Expression function = parent instanceof WindowCall window ? window.function() : parent;
    boolean needsConstants = function instanceof RoutineCall call && call.hasRebinder();
    return parent.mapChildren(
        child -> needsConstants && child.isFoldable() ? child : rewrite.apply(child));
  }
}
