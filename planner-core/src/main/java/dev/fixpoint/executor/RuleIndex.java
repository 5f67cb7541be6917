package dev.fixpoint.executor;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.tree.TreeNode;
import io.vavr.collection.Array;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The rules of one walk, indexed by what they take: a plan node by its class and its first child's,
 * a call by its operator, and any other expression by its class. Entries are made on first use.
 */
final class RuleIndex {
  /** A rule with its relevant traits, which it is asked for only once. */
  record Candidate<R extends Rule>(R rule, TraitSet traits) {
    boolean concerns(TreeNode<?> node) {
      return RuleIndex.concerns(traits, node);
    }
  }

  private final Array<Rule> rules;
  private final TraitSet planTraits;
  private final TraitSet expressionTraits;
  private final boolean hasExpressionRules;
  private final boolean wantsLiterals;
  private final Map<Class<?>, Map<Class<?>, Candidate<?>[]>> byNodeAndChild =
      new ConcurrentHashMap<>();
  private final Map<Class<?>, Candidate<?>[]> byExpression = new ConcurrentHashMap<>();
  private final AtomicReferenceArray<Candidate<?> @Nullable []> byOperator =
      new AtomicReferenceArray<>(Operator.values().length);

  RuleIndex(Array<Rule> rules) {
    Array<Rule> expressionRules = rules.filter(ExpressionRule.class::isInstance);
    this.rules = rules;
    this.planTraits = traitsRelevantTo(rules);
    this.expressionTraits = traitsRelevantTo(expressionRules);
    this.hasExpressionRules = !expressionRules.isEmpty();
    this.wantsLiterals = expressionRules.exists(rule -> takesExpression(rule, Literal.class));
  }

  /** The traits that any of the rules asks for; none if one of them wants to see everything. */
  static TraitSet traitsRelevantTo(Array<Rule> rules) {
    TraitSet all = TraitSet.NONE;
    for (Rule rule : rules) {
      if (rule.relevantTraits().isEmpty()) {
        return TraitSet.NONE;
      }
      all = all.union(rule.relevantTraits());
    }
    return all;
  }

  static boolean concerns(TraitSet relevant, TreeNode<?> node) {
    return node.containsAny(relevant) || relevant.isEmpty();
  }

  boolean concerns(LogicalPlan plan) {
    return concerns(planTraits, plan);
  }

  boolean concerns(Expression expression) {
    return !(expression instanceof Column)
        && (wantsLiterals || !(expression instanceof Literal))
        && concerns(expressionTraits, expression);
  }

  boolean hasExpressionRules() {
    return hasExpressionRules;
  }

  Candidate<NodeRule<LogicalPlan>>[] rulesFor(LogicalPlan node) {
    Array<LogicalPlan> children = node.children();
    return rulesFor(
        node.getClass(), children.length() == 0 ? Void.class : children.get(0).getClass());
  }

  /** For a node whose child an earlier rule of the list may replace. */
  Candidate<NodeRule<LogicalPlan>>[] rulesOverAnyChild(LogicalPlan node) {
    return rulesFor(node.getClass(), LogicalPlan.class);
  }

  @SuppressWarnings("unchecked")
  private Candidate<NodeRule<LogicalPlan>>[] rulesFor(Class<?> nodeClass, Class<?> childClass) {
    Map<Class<?>, Candidate<?>[]> byChild = byNodeAndChild.get(nodeClass);
    if (byChild == null) {
      byChild = byNodeAndChild.computeIfAbsent(nodeClass, unknown -> new ConcurrentHashMap<>());
    }
    Candidate<?>[] found = byChild.get(childClass);
    if (found == null) {
      found =
          candidates(
              rule -> rule instanceof NodeRule<?> ofNodes && ofNodes.takes(nodeClass, childClass));
      byChild.put(childClass, found);
    }
    return (Candidate<NodeRule<LogicalPlan>>[]) found;
  }

  @SuppressWarnings("unchecked")
  Candidate<ExpressionRule<Expression>>[] rulesFor(Expression expression) {
    return (Candidate<ExpressionRule<Expression>>[])
        (expression instanceof Call call
            ? rulesFor(call.operator())
            : rulesFor(expression.getClass()));
  }

  private Candidate<?>[] rulesFor(Operator operator) {
    Candidate<?>[] found = byOperator.get(operator.ordinal());
    if (found == null) {
      found =
          candidates(
              rule ->
                  takesExpression(rule, Call.class) && ((ExpressionRule<?>) rule).takes(operator));
      byOperator.set(operator.ordinal(), found);
    }
    return found;
  }

  private Candidate<?>[] rulesFor(Class<?> expressionClass) {
    Candidate<?>[] found = byExpression.get(expressionClass);
    if (found == null) {
      found = candidates(rule -> takesExpression(rule, expressionClass));
      byExpression.put(expressionClass, found);
    }
    return found;
  }

  private Candidate<?>[] candidates(Predicate<Rule> test) {
    return rules
        .filter(test)
        .map(rule -> new Candidate<>(rule, rule.relevantTraits()))
        .toJavaList()
        .toArray(new Candidate<?>[0]);
  }

  private static boolean takesExpression(Rule rule, Class<?> expressionClass) {
    return rule instanceof ExpressionRule<?> ofExpressions
        && expressionClass != Alias.class
        && expressionClass != SortOrder.class
        && ofExpressions.expressionClass().isAssignableFrom(expressionClass)
        && (expressionClass != Literal.class || ofExpressions.expressionClass() == Literal.class);
  }
}
