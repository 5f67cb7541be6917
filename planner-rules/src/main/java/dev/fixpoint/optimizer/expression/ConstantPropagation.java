package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a column by the constant that another conjunct of the same filter equates it with.
 *
 * <pre>a = 5 AND b &gt; a  →  a = 5 AND b &gt; 5</pre>
 *
 * Not so a floating-point column, which may be -0.0 although it equals 0.0. A conjunct that can
 * fail keeps its columns, and so do those that may guard it. Above a join, an equality of two
 * columns stays, since it may connect the sides.
 */
public final class ConstantPropagation extends NodeRule<Filter> {
  public ConstantPropagation() {
    super(Filter.class);
  }

  @Override
  public LogicalPlan apply(Filter filter, RuleContext context) {
    if (!(filter.condition() instanceof And condition) || !condition.isDeterministic()) {
      return filter;
    }
    List<Expression> definitions = new ArrayList<>();
    ColumnSet.Builder defined = ColumnSet.builder();
    ColumnSet.Builder used = ColumnSet.builder();
    for (Expression conjunct : condition.operands()) {
      Column column = definedBy(conjunct);
      // Only what follows the definition may rely on it if something between them can fail.
      if (column != null
          && !defined.contains(column)
          && !(condition.canFail() && used.contains(column))) {
        defined.add(column);
        definitions.add(conjunct);
      } else if (takesConstants(conjunct, filter)) {
        conjunct.addReferencesTo(used);
      }
    }
    return defined.build().intersects(used.build())
        ? filter.withExpressions(Array.of(propagate(definitions, filter)))
        : filter;
  }

  private static Expression propagate(List<Expression> definitions, Filter filter) {
    Array<Array<Expression>> sides = Array.ofAll(definitions).map(Expression::children);
    Substitution constants =
        Substitution.of(sides.map(pair -> (Column) pair.get(0)), sides.map(pair -> pair.get(1)));
    Set<Expression> kept = new HashSet<>(definitions);
    return filter
        .condition()
        .mapChildren(
            conjunct ->
                takesConstants(conjunct, filter) && !kept.contains(conjunct)
                    ? constants.apply(conjunct)
                    : conjunct);
  }

  static @Nullable Column definedBy(Expression conjunct) {
    return conjunct.is(Operator.EQUAL)
            && conjunct.children().get(0) instanceof Column column
            && conjunct.children().get(1) instanceof Literal constant
            && column.type().equalMeansIdentical()
            && column.type().equals(constant.type())
        ? column
        : null;
  }

  private static boolean takesConstants(Expression conjunct, Filter filter) {
    boolean mayConnect =
        conjunct.is(Operator.EQUAL)
            && filter.child().contains(Trait.JOIN)
            && conjunct.children().forAll(side -> side.contains(Trait.COLUMN));
    return !mayConnect && !conjunct.canFail() && !conjunct.contains(Trait.SUBQUERY);
  }
}
