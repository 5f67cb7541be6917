package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * Applies a cast, a NULL test or a comparison with constants to each result of a CASE, if it folds
 * for all but one of them.
 *
 * <pre>(CASE WHEN c THEN 1 ELSE 2 END) = 1  →  CASE WHEN c THEN 1 = 1 ELSE 2 = 1 END</pre>
 *
 * The ELSE gets it too, also where it is the implicit NULL. A cast that fails stays in its branch,
 * and so fails for the same rows.
 */
public final class PushFoldableIntoBranches extends ExpressionRule<Expression> {
  /** Each branch gets a copy of an IN list. */
  private static final int MAX_ARGUMENTS = 10;

  public PushFoldableIntoBranches() {
    super(Expression.class);
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.CASE);
  }

  @Override
  public Expression apply(Expression outer, RuleContext context) {
    if (!outer.contains(Trait.CASE)
        || !foldsOverFirstOperand(outer)
        || !(outer.children().head() instanceof Case choice)) {
      return outer;
    }
    List<Expression> parts = new ArrayList<>(choice.children().size());
    int variableResults = 0;
    for (int i = 0; i < choice.children().size(); i++) {
      Expression part = choice.children().get(i);
      boolean isResult = i % 2 == 1 || i == choice.children().size() - 1;
      if (isResult && !(part instanceof Literal) && ++variableResults > 1) {
        return outer;
      }
      parts.add(isResult ? outer.withChildren(outer.children().update(0, part)) : part);
    }
    return new Case(Array.ofAll(parts));
  }

  private static boolean foldsOverFirstOperand(Expression outer) {
    if (!(outer instanceof Call call)) {
      return outer instanceof Cast;
    }
    return (call.operator().isComparison()
            || call.is(Operator.NULL_SAFE_EQUAL)
            || call.is(Operator.IS_NULL)
            || call.is(Operator.IS_NOT_NULL)
            || call.is(Operator.IN))
        && call.arguments().size() <= MAX_ARGUMENTS
        && call.arguments().tail().forAll(Literal.class::isInstance);
  }
}
