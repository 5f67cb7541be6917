package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Union;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A filter's conjuncts: those that move below its child, as they read there, and the others. */
record Split(List<Expression> moved, List<Expression> kept) {
  /** The function restates a conjunct, or gives null for one that cannot pass. */
  static Split of(
      Filter filter, RuleContext context, Function<Expression, @Nullable Expression> below) {
    Array<Expression> conjuncts = filter.conjuncts();
    // A constant condition is decided where it stands.
    int movable =
        filter.condition() instanceof Literal ? 0 : Conjuncts.deterministicPrefix(filter).size();
    boolean handsOnEachRow = filter.child() instanceof Project || filter.child() instanceof Union;
    Split split = new Split(new ArrayList<>(movable), new ArrayList<>());
    for (int i = 0; i < conjuncts.size(); i++) {
      Expression restated = i < movable ? below.apply(conjuncts.get(i)) : null;
      boolean meetsSameRows = handsOnEachRow && split.kept.isEmpty();
      if (restated != null && (meetsSameRows || Conjuncts.mayMeetOtherRows(restated, context))) {
        split.moved.add(restated);
      } else {
        split.kept.add(conjuncts.get(i));
      }
    }
    return split;
  }
}
