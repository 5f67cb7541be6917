package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Or;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns a NULL test of a computed value into tests of what it is computed from.
 *
 * <pre>isnotnull(a + b)  →  isnotnull(a) AND isnotnull(b)</pre>
 *
 * This holds of a routine that is NULL exactly if an argument is, and of most casts.
 */
public final class NullDownPropagation extends ExpressionRule<Call> {
  public NullDownPropagation() {
    super(Call.class);
  }

  /** Whether an expression is NULL exactly if one of its operands is. */
  public static boolean isStrict(Expression value) {
    return (value instanceof Call call && call.routine().nulls() == NullBehavior.IFF_NULL_ARGUMENT)
        || (value instanceof Cast cast && !cast.introducesNull());
  }

  @Override
  public boolean takes(Operator operator) {
    return operator == Operator.IS_NULL || operator == Operator.IS_NOT_NULL;
  }

  @Override
  public Expression apply(Call test, RuleContext context) {
    if (!test.is(Operator.IS_NULL) && !test.is(Operator.IS_NOT_NULL)) {
      return test;
    }
    Expression value = test.argument(0);
    if (!isStrict(value)
        || !value.contains(Trait.COLUMN)
        || !value.isDeterministic()
        || value.children().exists(Lambda.class::isInstance)) {
      return test;
    }
    List<Expression> tests = new ArrayList<>();
    value.walk(
        node -> {
          boolean isTransparent =
              isStrict(node) && !node.children().exists(Lambda.class::isInstance);
          if (!isTransparent) {
            tests.add(test.withChildren(Array.of(node)));
          }
          return isTransparent;
        });
    return test.is(Operator.IS_NULL) ? Or.of(tests) : And.of(tests);
  }
}
