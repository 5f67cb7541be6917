package dev.fixpoint.executor;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.tree.TreeNode;
import io.vavr.collection.Array;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The rules of one walk, by the class of node that they take. */
final class RuleIndex {
  /** A rule with its relevant traits, which it is asked for only once. */
  record Candidate<R extends Rule>(R rule, long traits) {
    boolean concerns(TreeNode<?> node) {
      return RuleIndex.concerns(traits, node);
    }
  }

  private final Array<Rule> rules;
  private final long planTraits;
  private final long expressionTraits;
  private final boolean hasExpressionRules;
  private final boolean wantsLiterals;
  private final Map<Class<?>, Candidate<?>[]> byClass = new ConcurrentHashMap<>();

  RuleIndex(Array<Rule> rules) {
    Array<Rule> expressionRules = rules.filter(ExpressionRule.class::isInstance);
    this.rules = rules;
    this.planTraits = traitsRelevantTo(rules);
    this.expressionTraits = traitsRelevantTo(expressionRules);
    this.hasExpressionRules = !expressionRules.isEmpty();
    this.wantsLiterals = expressionRules.exists(rule -> takes(rule, Literal.class));
  }

  /** The traits that any of the rules asks for; 0 if one of them wants to see everything. */
  static long traitsRelevantTo(Array<Rule> rules) {
    long mask = 0;
    for (Rule rule : rules) {
      if (rule.relevantTraits() == 0) {
        return 0;
      }
      mask |= rule.relevantTraits();
    }
    return mask;
  }

  static boolean concerns(long relevantTraits, TreeNode<?> node) {
    return relevantTraits == 0 || (node.traits() & relevantTraits) != 0;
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

  @SuppressWarnings("unchecked")
  Candidate<NodeRule<LogicalPlan>>[] rulesFor(LogicalPlan node) {
    return (Candidate<NodeRule<LogicalPlan>>[]) rulesFor(node.getClass());
  }

  @SuppressWarnings("unchecked")
  Candidate<ExpressionRule<Expression>>[] rulesFor(Expression expression) {
    return (Candidate<ExpressionRule<Expression>>[]) rulesFor(expression.getClass());
  }

  private Candidate<?>[] rulesFor(Class<?> nodeClass) {
    Candidate<?>[] known = byClass.get(nodeClass);
    return known != null ? known : byClass.computeIfAbsent(nodeClass, this::candidatesFor);
  }

  private Candidate<?>[] candidatesFor(Class<?> nodeClass) {
    return rules
        .filter(rule -> takes(rule, nodeClass))
        .map(rule -> new Candidate<>(rule, rule.relevantTraits()))
        .toJavaList()
        .toArray(new Candidate<?>[0]);
  }

  private static boolean takes(Rule rule, Class<?> nodeClass) {
    if (rule instanceof NodeRule<?> nodeRule) {
      return nodeRule.nodeClass().isAssignableFrom(nodeClass);
    }
    Class<?> wanted = ((ExpressionRule<?>) rule).expressionClass();
    return nodeClass != Alias.class
        && nodeClass != SortOrder.class
        && wanted.isAssignableFrom(nodeClass)
        && (nodeClass != Literal.class || wanted == Literal.class);
  }
}
