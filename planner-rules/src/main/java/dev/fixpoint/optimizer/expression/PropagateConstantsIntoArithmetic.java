package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Computes, from another conjunct's constant, the part of a conjunct that could fail.
 *
 * <pre>a = 3 AND b = a + 5  →  a = 3 AND b = 8</pre>
 *
 * {@link ConstantPropagation} leaves such a conjunct alone, since a constant that fails would fail
 * for every row. Here it is replaced only if what remains cannot fail. It then passes the same rows
 * among those that pass the equality, and nothing that can fail may stand between the two.
 */
public final class PropagateConstantsIntoArithmetic extends NodeRule<Filter> {
  public PropagateConstantsIntoArithmetic() {
    super(Filter.class);
  }

  @Override
  public LogicalPlan apply(Filter filter, RuleContext context) {
    if (!(filter.condition() instanceof And condition)
        || !condition.canFail()
        || !condition.isDeterministic()
        || condition.contains(Trait.SUBQUERY)
        || filter.child().contains(Trait.JOIN)) {
      return filter;
    }
    Array<Expression> conjuncts = condition.operands();
    int last = conjuncts.lastIndexWhere(Expression::canFail);
    Map<Integer, Expression> constants = new HashMap<>();
    List<Expression> rewritten = new ArrayList<>(conjuncts.size());
    for (Expression conjunct : conjuncts) {
      if (rewritten.size() == last) {
        conjuncts.drop(last).forEach(later -> noteConstant(later, constants));
      }
      noteConstant(conjunct, constants);
      rewritten.add(
          conjunct.canFail() && !constants.isEmpty()
              ? computed(conjunct, constants, context)
              : conjunct);
    }
    return conjuncts.corresponds(rewritten, (before, after) -> before == after)
        ? filter
        : Filter.of(rewritten, filter.child());
  }

  private static void noteConstant(Expression conjunct, Map<Integer, Expression> constants) {
    Column column = ConstantPropagation.definedBy(conjunct);
    if (column != null) {
      constants.putIfAbsent(column.id(), conjunct.children().get(1));
    }
  }

  private static Expression computed(
      Expression conjunct, Map<Integer, Expression> constants, RuleContext context) {
    Expression substituted =
        conjunct.transformUp(
            Trait.COLUMN,
            node ->
                node instanceof Column column ? constants.getOrDefault(column.id(), column) : node);
    Expression folded =
        substituted == conjunct ? conjunct : DerivedConditions.simplify(substituted, context);
    return folded.canFail() ? conjunct : folded;
  }
}
