package dev.fixpoint.analyzer.select;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.plan.CanonicalForm;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Expressions whose values some columns hold already, found again however their operands are
 * ordered.
 */
final class KnownValues {
  private static final Set<String> ASSOCIATIVE =
      Set.of("+", "*", "&", "|", "^", "greatest", "least");

  /** Regrouping a chain is quadratic in its length. */
  private static final int MOST_NODES_TO_REGROUP = 200;

  private final Map<Expression, Column> columns = new HashMap<>();
  private final BitSet sizes = new BitSet();

  void put(Expression value, Column column) {
    columns.putIfAbsent(keyOf(value), column);
    sizes.set(value.size());
  }

  @Nullable Column find(Expression value) {
    return sizes.get(value.size()) ? columns.get(keyOf(value)) : null;
  }

  /**
   * As in Spark, {@code a * b * 2} finds {@code 2 * a * b}. The canonical form keeps those apart,
   * since they may round or overflow differently.
   */
  private static Expression keyOf(Expression value) {
    Expression form = CanonicalForm.of(value);
    return form.size() > MOST_NODES_TO_REGROUP ? form : form.transformUp(KnownValues::regrouped);
  }

  private static Expression regrouped(Expression node) {
    if (!(node instanceof Call call)
        || !call.id().isBuiltin()
        || !ASSOCIATIVE.contains(call.id().name())
        || !call.arguments().forAll(operand -> operand.type().equals(call.type()))) {
      return node;
    }
    Array<Expression> operands =
        call.arguments()
            .flatMap(
                operand ->
                    operand instanceof Call inner
                            && inner.id().equals(call.id())
                            && inner.arguments().forAll(each -> each.type().equals(call.type()))
                        ? inner.arguments()
                        : Array.of(operand));
    return new Call(
        Routine.of(call.id(), (never, environment) -> null),
        operands.sortBy(Expression::toString),
        call.type());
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
