package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Or;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Simplifies AND and OR by the laws that hold in three-valued logic too.
 *
 * <pre>
 * a AND true              →  a
 * a OR true               →  true
 * a AND a                 →  a
 * a AND NOT a             →  isnull(a) AND NULL
 * (a AND b) OR (a AND c)  →  a AND (b OR c)
 * </pre>
 *
 * Operands keep their order. One that can fail is not drawn out ahead of those that guard it.
 */
public final class BooleanSimplification extends ExpressionRule<Connective> {
  public BooleanSimplification() {
    super(Connective.class);
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.AND, Trait.OR);
  }

  @Override
  public Expression apply(Connective connective, RuleContext context) {
    Array<Expression> operands = connective.operands();
    if (ConnectiveScreen.areUnrelated(operands)) {
      return connective;
    }
    boolean isOr = connective.decidingValue();
    List<Expression> needed = new ArrayList<>(operands.size());
    Set<Expression> seen = new HashSet<>(2 * operands.size());
    for (int i = 0; i < operands.size(); i++) {
      Expression operand = operands.get(i);
      if (isOr ? operand.isTrue() : operand.isFalse()) {
        return operand;
      }
      boolean isNeutral = isOr ? operand.isFalse() : operand.isTrue();
      if (!isNeutral && (!operand.isDeterministic() || seen.add(canonical(operand)))) {
        needed.add(operand);
      }
    }
    if (needed.size() < operands.size()) {
      return combine(needed, isOr);
    }
    // What can fail may rely on a filter to stop at a NULL conjunct, which a nested AND does not.
    if (!connective.isDeterministic() || (!isOr && connective.canFail())) {
      return connective;
    }
    Expression decided = withoutComplements(connective, seen);
    return decided == connective && connective.contains(isOr ? Trait.AND : Trait.OR)
        ? factor(connective)
        : decided;
  }

  /**
   * An operand and its negation together decide the whole, unless they are NULL. They become one
   * test in the place of the first, which may guard what lies between.
   */
  private static Expression withoutComplements(Connective connective, Set<Expression> operands) {
    boolean isOr = connective.decidingValue();
    Set<Expression> negated = new HashSet<>();
    for (Expression operand : connective.operands()) {
      if (operand.is(Operator.IS_NULL)
          && operands.contains(Expressions.isNotNull(operand.children().head()))) {
        return Literal.of(isOr);
      }
      if (operand.is(Operator.NOT) && operands.contains(withoutNot(operand))) {
        negated.add(withoutNot(operand));
      }
    }
    if (negated.isEmpty()) {
      return connective;
    }
    Set<Expression> merged = new LinkedHashSet<>();
    for (Expression operand : connective.operands()) {
      Expression positive = withoutNot(operand);
      merged.add(negated.contains(positive) ? Truth.unlessNull(positive, isOr) : operand);
    }
    return combine(merged, isOr);
  }

  private static Expression withoutNot(Expression operand) {
    return canonical(operand.is(Operator.NOT) ? operand.children().head() : operand);
  }

  private static Expression factor(Connective connective) {
    boolean isOr = connective.decidingValue();
    Map<Expression, Expression> common = commonParts(connective);
    if (common.isEmpty()) {
      return connective;
    }
    Array<Expression> rests =
        connective
            .operands()
            .map(
                operand ->
                    combine(
                        partsOf(operand, isOr).filter(part -> !common.containsKey(canonical(part))),
                        !isOr));
    return combine(Array.ofAll(common.values()).append(combine(rests, isOr)), !isOr);
  }

  /** The parts that every operand has, by their canonical forms. */
  private static Map<Expression, Expression> commonParts(Connective connective) {
    Array<Expression> first = partsOf(connective.operands().head(), connective.decidingValue());
    Map<Expression, Expression> common = new LinkedHashMap<>();
    first.forEach(part -> common.put(canonical(part), part));
    for (int i = 1; i < connective.operands().size() && !common.isEmpty(); i++) {
      Set<Expression> parts = new HashSet<>();
      for (Expression part : partsOf(connective.operands().get(i), connective.decidingValue())) {
        parts.add(canonical(part));
      }
      common.keySet().retainAll(parts);
    }
    // Only the first operand's leading parts are evaluated for every row already.
    first
        .dropWhile(part -> common.containsKey(canonical(part)))
        .filter(Expression::canFail)
        .forEach(part -> common.remove(canonical(part)));
    return common;
  }

  private static Array<Expression> partsOf(Expression operand, boolean ofOr) {
    return ofOr ? And.conjuncts(operand) : Or.disjuncts(operand);
  }

  private static Expression combine(Iterable<Expression> operands, boolean asOr) {
    return asOr ? Or.of(operands) : And.of(operands);
  }

  /** One form for {@code a = b} and {@code b = a}. */
  private static Expression canonical(Expression condition) {
    return condition instanceof Call call
            && call.operator().isComparison()
            && call.argument(0) instanceof Column left
            && call.argument(1) instanceof Column right
            && left.id() > right.id()
        ? Expressions.compare(call.operator().mirrored(), right, left)
        : condition;
  }
}
