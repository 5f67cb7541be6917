package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Or;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Unites the alternatives that hold one column to ranges which overlap or touch.
 *
 * <pre>
 * (a &gt;= 1 AND a &lt;= 20) OR b OR (a &gt;= 21 AND a &lt; 40)  →  (a &gt;= 1 AND a &lt; 40) OR b
 * </pre>
 *
 * The column is an exact number or a date, so no value lies between two that touch. Either form is
 * NULL for a NULL. The union stands in the place of its first part, so nothing is evaluated that
 * was not before.
 */
public final class CombineRanges extends ExpressionRule<Or> {
  /** A range, and its position among the alternatives. */
  private record Placed(int position, DiscreteRange range) {}

  public CombineRanges() {
    super(Or.class);
  }

  @Override
  public Expression apply(Or disjunction, RuleContext context) {
    return in(disjunction);
  }

  /** A condition with its ranges united; the same object if no two can be. */
  public static Expression in(Expression condition) {
    Array<Expression> alternatives = Or.disjuncts(condition);
    List<Placed> ranges = new ArrayList<>();
    for (int i = 0; i < alternatives.size(); i++) {
      DiscreteRange range = DiscreteRange.of(alternatives.get(i));
      if (range != null) {
        ranges.add(new Placed(i, range));
      }
    }
    if (ranges.size() < 2) {
      return condition;
    }
    ranges.sort((first, second) -> DiscreteRange.byColumnAndStart(first.range(), second.range()));
    List<@Nullable Expression> kept = new ArrayList<>(alternatives.asJava());
    Placed current = ranges.get(0);
    for (Placed next : ranges.subList(1, ranges.size())) {
      DiscreteRange union = current.range().unitedWith(next.range());
      if (union == null) {
        current = next;
      } else {
        kept.set(Math.max(current.position(), next.position()), null);
        current = new Placed(Math.min(current.position(), next.position()), union);
        kept.set(current.position(), union.condition());
      }
    }
    return kept.removeIf(Objects::isNull)
        ? Or.of(Array.ofAll(kept).map(Objects::requireNonNull))
        : condition;
  }
}
