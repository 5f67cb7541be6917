package dev.fixpoint.physical;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A join's condition, as a hash or merge join needs it. Two rows match if they agree in each key,
 * and the remainder is true.
 *
 * @param keys in the order in which they are written; none if only a nested loop will do
 * @param remainder the literal TRUE if the keys say all
 */
public record EquiJoin(Array<Key> keys, Expression remainder) {
  /**
   * Two values of one type, each computed from one side alone.
   *
   * @param nullSafe whether NULL matches NULL
   */
  public record Key(Expression left, Expression right, boolean nullSafe) {}

  /**
   * An engine computes a key for every row, so one that can fail stays in the remainder if a
   * conjunct before it does, which may be its guard.
   */
  public static EquiJoin of(Join join) {
    List<Key> keys = new ArrayList<>();
    List<Expression> remainder = new ArrayList<>();
    boolean isDeterministic = true;
    for (Expression conjunct : join.conjuncts()) {
      isDeterministic &= conjunct.isDeterministic();
      boolean mayGoFirst = isDeterministic && (remainder.isEmpty() || !conjunct.canFail());
      Key key = mayGoFirst ? keyOf(conjunct, join) : null;
      if (key == null) {
        remainder.add(conjunct);
      } else {
        keys.add(key);
      }
    }
    return new EquiJoin(Array.ofAll(keys), And.of(remainder));
  }

  private static @Nullable Key keyOf(Expression conjunct, Join join) {
    boolean nullSafe = conjunct.is(Operator.NULL_SAFE_EQUAL);
    if (!nullSafe && !conjunct.is(Operator.EQUAL)) {
      return null;
    }
    for (int i = 0; i < 2; i++) {
      Expression left = conjunct.children().get(i);
      Expression right = conjunct.children().get(1 - i);
      if (readsOnly(left, join.left()) && readsOnly(right, join.right())) {
        return new Key(left, right, nullSafe);
      }
    }
    return null;
  }

  private static boolean readsOnly(Expression value, LogicalPlan side) {
    return !value.references().isEmpty() && value.references().isSubsetOf(side.outputSet());
  }
}
