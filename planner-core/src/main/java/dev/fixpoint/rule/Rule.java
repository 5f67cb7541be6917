package dev.fixpoint.rule;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.TraitSet;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A rewrite that keeps a plan's rows, and its columns with their ids, names and types. Where it
 * does not apply it returns the very object that it was given. Rules hold no state.
 */
public abstract sealed class Rule permits NodeRule, ExpressionRule, PlanPass {
  Rule() {}

  /** A node rule from a function. */
  public static <N extends LogicalPlan> NodeRule<N> on(
      String name, Class<N> nodeClass, Function<? super N, ? extends LogicalPlan> rewrite) {
    return on(name, nodeClass, (node, context) -> rewrite.apply(node));
  }

  /** A node rule from a function that needs plan facts or fresh columns. */
  public static <N extends LogicalPlan> NodeRule<N> on(
      String name,
      Class<N> nodeClass,
      BiFunction<? super N, RuleContext, ? extends LogicalPlan> rewrite) {
    return new NodeRule<>(nodeClass) {
      @Override
      public String name() {
        return name;
      }

      @Override
      public LogicalPlan apply(N node, RuleContext context) {
        return rewrite.apply(node, context);
      }
    };
  }

  /** A node rule for the nodes that match a pattern. */
  public static <N extends LogicalPlan> NodeRule<N> on(
      String name,
      PlanPattern<N> pattern,
      BiFunction<PlanPattern.Match<N>, RuleContext, ? extends LogicalPlan> rewrite) {
    return new NodeRule<>(pattern) {
      @Override
      public String name() {
        return name;
      }

      @Override
      public LogicalPlan apply(N node, RuleContext context) {
        return pattern
            .match(node)
            .<LogicalPlan>map(match -> rewrite.apply(match, context))
            .getOrElse(node);
      }
    };
  }

  /** An expression rule from a function. */
  public static <E extends Expression> ExpressionRule<E> onExpression(
      String name, Class<E> expressionClass, Function<? super E, ? extends Expression> rewrite) {
    return onExpression(name, expressionClass, (expression, context) -> rewrite.apply(expression));
  }

  /** An expression rule from a function that needs the query's context or fresh columns. */
  public static <E extends Expression> ExpressionRule<E> onExpression(
      String name,
      Class<E> expressionClass,
      BiFunction<? super E, RuleContext, ? extends Expression> rewrite) {
    return new ExpressionRule<>(expressionClass) {
      @Override
      public String name() {
        return name;
      }

      @Override
      public Expression apply(E expression, RuleContext context) {
        return rewrite.apply(expression, context);
      }
    };
  }

  /** The name by which the rule is traced and switched off; by default its class's. */
  public String name() {
    return getClass().isAnonymousClass() ? getClass().getName() : getClass().getSimpleName();
  }

  /**
   * The traits of which a subtree must have one for the rule to change anything in it; empty if
   * there is no such test. The executor skips the subtrees that no rule of a batch can change.
   */
  public abstract TraitSet relevantTraits();

  @Override
  public final String toString() {
    return name();
  }
}
