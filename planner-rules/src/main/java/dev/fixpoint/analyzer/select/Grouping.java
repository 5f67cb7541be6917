package dev.fixpoint.analyzer.select;

import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/**
 * How a SELECT groups its rows.
 *
 * @param keys distinct; none for a global aggregate
 * @param sets each as ascending positions among the keys; null for a plain GROUP BY
 * @param adopted aggregates that the SELECT's subqueries compute over its rows
 * @param hasFaults whether a key failed, so that nobody knows what is grouped
 */
record Grouping(
    Array<Expression> keys,
    @Nullable Array<Array<Integer>> sets,
    Array<Alias> adopted,
    boolean hasFaults) {
  static final Grouping GLOBAL = by(Array.empty());

  static Grouping by(Array<Expression> keys) {
    return new Grouping(keys, null, Array.empty(), Faults.anyFailed(keys));
  }

  static void requireComparable(Expression key) {
    if (key.type().contains(TypeKind.VARIANT)) {
      throw new SqlException(
          "GROUP_EXPRESSION_TYPE_IS_NOT_ORDERABLE",
          "rows cannot be grouped by values of type " + key.type());
    }
  }

  Grouping adopting(Array<Alias> aggregates) {
    return new Grouping(keys, sets, aggregates, hasFaults);
  }
}
