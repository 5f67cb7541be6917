package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Removes repeated members from an IN list, and makes an equality of a list of one.
 *
 * <pre>a IN (1, 1)  →  a = 1</pre>
 *
 * A NULL member stays: it makes a miss NULL instead of false.
 */
public final class OptimizeIn extends ExpressionRule<Call> {
  public OptimizeIn() {
    super(Call.class);
  }

  @Override
  public boolean takes(Operator operator) {
    return operator == Operator.IN;
  }

  @Override
  public Expression apply(Call in, RuleContext context) {
    if (!in.is(Operator.IN)) {
      return in;
    }
    int size = in.arguments().size();
    List<Expression> kept = new ArrayList<>(size);
    Set<Expression> seen = new HashSet<>(2 * size);
    kept.add(in.argument(0));
    for (int i = 1; i < size; i++) {
      if (!in.argument(i).isDeterministic() || seen.add(in.argument(i))) {
        kept.add(in.argument(i));
      }
    }
    if (kept.size() == 2) {
      return Expressions.equal(kept.get(0), kept.get(1));
    }
    return kept.size() == size ? in : in.withChildren(Array.ofAll(kept));
  }
}
