package dev.fixpoint.optimizer.expression;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Or;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gathers the alternatives that compare one value with constants into one IN list.
 *
 * <pre>a = 1 OR b OR a IN (2, 3)  →  a IN (1, 2, 3) OR b</pre>
 *
 * IN is defined as just that disjunction. The list stands where the value was first computed, so
 * nothing is evaluated that was not before.
 */
public final class CombineInLists extends ExpressionRule<Or> {
  public CombineInLists() {
    super(Or.class);
  }

  @Override
  public Expression apply(Or disjunction, RuleContext context) {
    return in(disjunction);
  }

  /** A condition with its alternatives gathered; the same object if no two can be. */
  public static Expression in(Expression condition) {
    Array<Expression> alternatives = Or.disjuncts(condition);
    Map<Expression, Set<Expression>> members = new HashMap<>();
    List<Expression> kept = new ArrayList<>(alternatives.size());
    for (Expression alternative : alternatives) {
      if (!isLookUp(alternative)) {
        kept.add(alternative);
        continue;
      }
      Array<Expression> arguments = alternative.children();
      if (!members.containsKey(arguments.head())) {
        kept.add(alternative);
      }
      Set<Expression> list = members.computeIfAbsent(arguments.head(), v -> new LinkedHashSet<>());
      arguments.tail().forEach(list::add);
    }
    if (kept.size() == alternatives.size()) {
      return condition;
    }
    kept.replaceAll(
        alternative -> isLookUp(alternative) ? widened(alternative, members) : alternative);
    return Or.of(kept);
  }

  private static Expression widened(Expression lookUp, Map<Expression, Set<Expression>> members) {
    Expression value = lookUp.children().head();
    Array<Expression> list = Array.ofAll(requireNonNull(members.get(value)));
    return list.size() == 1 ? Expressions.equal(value, list.head()) : Expressions.in(value, list);
  }

  private static boolean isLookUp(Expression alternative) {
    Array<Expression> arguments = alternative.children();
    boolean isLookUp =
        (alternative.is(Operator.EQUAL) || alternative.is(Operator.IN))
            && alternative.isDeterministic();
    for (int i = 1; isLookUp && i < arguments.size(); i++) {
      isLookUp = arguments.get(i) instanceof Literal;
    }
    return isLookUp;
  }
}
