package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * Applies a comparison with a constant to each result of a CASE of constants, where it folds.
 *
 * <pre>(CASE WHEN c THEN 1 ELSE 2 END) = 1  →  CASE WHEN c THEN 1 = 1 ELSE 2 = 1 END</pre>
 *
 * The ELSE gets it too, also where it is the implicit NULL.
 */
public final class PushFoldableIntoBranches extends ExpressionRule<Call> {
  public PushFoldableIntoBranches() {
    super(Call.class);
  }

  @Override
  public Expression apply(Call call, RuleContext context) {
    if (!call.operator().isComparison()
        || !(call.argument(0) instanceof Case choice)
        || !(call.argument(1) instanceof Literal constant)) {
      return call;
    }
    List<Expression> parts = new ArrayList<>(choice.children().size());
    for (int i = 0; i < choice.children().size(); i++) {
      Expression part = choice.children().get(i);
      boolean isResult = i % 2 == 1 || i == choice.children().size() - 1;
      if (isResult && !(part instanceof Literal)) {
        return call;
      }
      parts.add(isResult ? call.withChildren(Array.of(part, constant)) : part);
    }
    return new Case(Array.ofAll(parts));
  }
}
