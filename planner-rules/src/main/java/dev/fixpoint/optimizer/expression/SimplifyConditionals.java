package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * Removes the branches of a CASE that no row takes, or that give what the ELSE gives.
 *
 * <pre>
 * CASE WHEN false THEN a WHEN true THEN b ELSE c END  →  b
 * CASE WHEN c THEN true ELSE false END                →  c &lt;=&gt; true
 * </pre>
 *
 * A NULL condition goes on to the next branch, so a CASE is never its bare condition.
 */
public final class SimplifyConditionals extends ExpressionRule<Case> {
  public SimplifyConditionals() {
    super(Case.class);
  }

  @Override
  public Expression apply(Case choice, RuleContext context) {
    List<Expression> kept = new ArrayList<>(choice.children().size());
    Expression otherwise = choice.otherwise();
    for (int i = 0; i < choice.branchCount(); i++) {
      Expression condition = choice.condition(i);
      if (condition.isTrue()) {
        otherwise = choice.result(i);
        break;
      }
      if (!(condition instanceof Literal)) {
        kept.add(simplified(condition));
        kept.add(choice.result(i));
      }
    }
    while (!kept.isEmpty()
        && otherwise.isDeterministic()
        && kept.get(kept.size() - 1).equals(otherwise)) {
      kept.subList(kept.size() - 2, kept.size()).clear();
    }
    if (kept.isEmpty()) {
      return otherwise;
    }
    kept.add(otherwise);
    Expression simpler = choice.withChildren(Array.ofAll(kept));
    return simpler == choice ? asTest(choice) : simpler;
  }

  /** A CASE inside the condition is left alone, or a deep nest would be walked once a level. */
  private static Expression simplified(Expression condition) {
    return condition.contains(Trait.CASE)
        ? condition
        : ReplaceNullWithFalseInPredicate.simplify(condition);
  }

  private static Expression asTest(Case choice) {
    if (choice.branchCount() > 1) {
      return choice;
    }
    if (choice.result(0).isTrue() && choice.otherwise().isFalse()) {
      return Expressions.nullSafeEqual(choice.condition(0), Literal.TRUE);
    }
    if (choice.result(0).isFalse() && choice.otherwise().isTrue()) {
      return Expressions.not(Expressions.nullSafeEqual(choice.condition(0), Literal.TRUE));
    }
    return choice;
  }
}
