package dev.fixpoint.interpreter;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.SortOrder;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares rows as grouping does: NULL equals NULL, NaN equals NaN, and -0.0 equals 0.0. */
final class Keys {
  private Keys() {}

  /** What stands for the expressions' values in a hash table. */
  static List<@Nullable Object> of(
      Array<? extends Expression> expressions, List<@Nullable Object> values) {
    List<@Nullable Object> key = new ArrayList<>(values.size());
    for (int i = 0; i < expressions.size(); i++) {
      key.add(expressions.get(i).type().keyOrNull(values.get(i)));
    }
    return key;
  }

  /** Orders lists that start with the values of the sort keys. */
  static Comparator<List<@Nullable Object>> order(Array<SortOrder> keys) {
    return (left, right) -> {
      int order = 0;
      for (int i = 0; order == 0 && i < keys.size(); i++) {
        order = keys.get(i).compare(left.get(i), right.get(i));
      }
      return order;
    };
  }
}
