package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.facts.Constraints;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import io.vavr.control.Option;
import java.util.List;

/**
 * Gives a condition that a rule derives the form that the expression rules would give it, so that
 * it is recognized where an input guarantees it already.
 */
public final class DerivedConditions {
  private static final ConstantFolding FOLDING = new ConstantFolding();
  private static final List<ExpressionRule<Call>> ON_COMPARISONS =
      List.of(new SimplifyBinaryComparison(), new UnwrapCastInBinaryComparison());

  private DerivedConditions() {}

  public static Expression simplify(Expression condition, RuleContext context) {
    return condition.transformUp(
        node -> {
          Expression simpler = node.children().isEmpty() ? node : FOLDING.apply(node, context);
          for (ExpressionRule<Call> rule : ON_COMPARISONS) {
            simpler = simpler instanceof Call call ? rule.apply(call, context) : simpler;
          }
          return simpler;
        });
  }

  /** An expression with each column that is known to be a constant replaced by that. */
  public static Expression withConstantsOf(Constraints known, Expression expression) {
    return expression.transformUp(
        Trait.COLUMN,
        node ->
            node instanceof Column column
                ? Option.<Expression>narrow(known.constantOf(column)).getOrElse(node)
                : node);
  }
}
