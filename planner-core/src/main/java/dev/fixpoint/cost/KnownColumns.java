package dev.fixpoint.cost;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The columns that an {@link Estimate} has derived, by id. Most estimates are asked only for a join
 * key or two, so the first two columns need no map.
 */
final class KnownColumns {
  private int firstId;
  private int secondId;
  private @Nullable ColumnEstimate first;
  private @Nullable ColumnEstimate second;
  private @Nullable Map<Integer, ColumnEstimate> others;

  @Nullable ColumnEstimate get(int id) {
    if (first != null && firstId == id) {
      return first;
    }
    if (second != null && secondId == id) {
      return second;
    }
    return others == null ? null : others.get(id);
  }

  void put(int id, ColumnEstimate estimate) {
    if (first == null) {
      firstId = id;
      first = estimate;
    } else if (second == null) {
      secondId = id;
      second = estimate;
    } else {
      others = others == null ? new HashMap<>() : others;
      others.put(id, estimate);
    }
  }
}
