package dev.fixpoint.interpreter;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.JoinPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The equalities of a join's condition that compare its left side with its right. */
final class JoinKeys {
  private record Equality(Expression left, Expression right, boolean nullSafe) {}

  private final List<Equality> equalities;

  private JoinKeys(List<Equality> equalities) {
    this.equalities = equalities;
  }

  static JoinKeys of(JoinPlan join) {
    List<Equality> equalities = new ArrayList<>();
    for (Expression conjunct : join.conjuncts()) {
      if (isEquality(conjunct) && conjunct.isDeterministic()) {
        Expression first = conjunct.children().get(0);
        Expression second = conjunct.children().get(1);
        boolean nullSafe = conjunct.is(Operator.NULL_SAFE_EQUAL);
        if (separates(join, first, second)) {
          equalities.add(new Equality(first, second, nullSafe));
        } else if (separates(join, second, first)) {
          equalities.add(new Equality(second, first, nullSafe));
        }
      }
    }
    return new JoinKeys(equalities);
  }

  static boolean isEquality(Expression conjunct) {
    return conjunct.is(Operator.EQUAL) || conjunct.is(Operator.NULL_SAFE_EQUAL);
  }

  @Nullable Object ofLeft(RowContext row) {
    return key(Equality::left, row);
  }

  @Nullable Object ofRight(RowContext row) {
    return key(Equality::right, row);
  }

  /**
   * The row's key, or null if it is not known. So it is where computing it fails: another conjunct
   * may guard this one, and the condition itself raises the error if not.
   */
  private @Nullable Object key(Function<Equality, Expression> side, RowContext row) {
    List<@Nullable Object> key = new ArrayList<>(equalities.size());
    try {
      for (Equality equality : equalities) {
        Expression operand = side.apply(equality);
        Object value = operand.evaluate(row);
        if (value == null && !equality.nullSafe()) {
          return new Object(); // It equals no other key.
        }
        key.add(operand.type().keyOrNull(value));
      }
    } catch (SqlException e) {
      if (!e.isRecoverable()) {
        throw e;
      }
      return null;
    }
    return equalities.isEmpty() ? null : key;
  }

  private static boolean separates(JoinPlan join, Expression left, Expression right) {
    return !left.references().intersects(join.right().outputSet())
        && !right.references().intersects(join.left().outputSet());
  }
}
