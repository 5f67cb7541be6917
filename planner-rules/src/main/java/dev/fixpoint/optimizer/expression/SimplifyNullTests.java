package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.facts.Nulls;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import java.util.function.UnaryOperator;

/**
 * Decides the NULL tests of values that cannot be NULL in a node's input.
 *
 * <pre>
 * isnull(n)             →  false
 * coalesce(a, a, n, b)  →  coalesce(a, n)
 * n &lt;=&gt; m               →  n = m
 * </pre>
 *
 * It asks about the node's own input, so a column is nullable again above an outer join. A join's
 * condition sees the rows before they are padded.
 */
public final class SimplifyNullTests extends NodeRule<LogicalPlan> {
  public SimplifyNullTests() {
    super(LogicalPlan.class);
  }

  /** A call of coalesce over only some of its arguments. */
  static Expression firstOf(Array<Expression> values, Call coalesce) {
    return values.size() == 1 && values.head().type().equals(coalesce.type())
        ? values.head()
        : coalesce.withChildren(values);
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.NULL_TEST);
  }

  @Override
  public LogicalPlan apply(LogicalPlan node, RuleContext context) {
    if (!(node instanceof UnaryPlan || node instanceof JoinPlan)
        || !node.expressionsContain(Trait.NULL_TEST)) {
      return node;
    }
    ColumnSet left = context.facts().notNull(node.children().get(0));
    ColumnSet notNull =
        node instanceof JoinPlan join ? left.union(context.facts().notNull(join.right())) : left;
    UnaryOperator<Expression> decide =
        part -> part instanceof Call call ? simplify(call, notNull) : part;
    return node.mapExpressions(root -> root.transformUp(Trait.NULL_TEST, decide));
  }

  private static Expression simplify(Call call, ColumnSet notNull) {
    return switch (call.operator()) {
      case IS_NULL, IS_NOT_NULL ->
          Nulls.isNullable(call.argument(0), notNull)
              ? call
              : Literal.of(call.is(Operator.IS_NOT_NULL));
      case NULL_SAFE_EQUAL ->
          call.arguments().exists(side -> Nulls.isNullable(side, notNull))
              ? call
              : Expressions.equal(call.argument(0), call.argument(1));
      case COALESCE -> {
        Array<Expression> values =
            call.isDeterministic() ? call.arguments().distinct() : call.arguments();
        int last = values.indexWhere(value -> !Nulls.isNullable(value, notNull));
        yield firstOf(last < 0 ? values : values.take(last + 1), call);
      }
      default -> call;
    };
  }
}
