package dev.fixpoint.interpreter;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that may match a key, in their order, and hashes no more of them than it must. A
 * row whose key is not known may match any key.
 */
final class RowIndex {
  static final int END = -1;

  private final RowStore rows;
  private final Function<List<@Nullable Object>, @Nullable Object> keyOf;
  private final Map<Object, List<Integer>> positionsByKey = new HashMap<>();
  private final List<Integer> positionsWithoutKey = new ArrayList<>();
  private int hashed;

  /** The function gives a row's key, or null if that is not known. */
  RowIndex(RowStore rows, Function<List<@Nullable Object>, @Nullable Object> keyOf) {
    this.rows = rows;
    this.keyOf = keyOf;
  }

  List<@Nullable Object> row(int position) {
    return requireNonNull(rows.get(position));
  }

  /** The first position, from the given one on, of a row that may match; or {@link #END}. */
  int find(@Nullable Object key, int from) {
    if (key == null) {
      return rows.get(from) == null ? END : from;
    }
    int found;
    do {
      found =
          Math.min(
              first(positionsByKey.getOrDefault(key, List.of()), from),
              first(positionsWithoutKey, from));
    } while (found >= hashed && hashNextRow());
    return found < hashed ? found : END;
  }

  private boolean hashNextRow() {
    List<@Nullable Object> row = rows.get(hashed);
    if (row == null) {
      return false;
    }
    Object key = keyOf.apply(row);
    (key == null
            ? positionsWithoutKey
            : positionsByKey.computeIfAbsent(key, k -> new ArrayList<>()))
        .add(hashed++);
    return true;
  }

  private static int first(List<Integer> positions, int from) {
    int found = Collections.binarySearch(positions, from);
    int index = found >= 0 ? found : -found - 1;
    return index < positions.size() ? positions.get(index) : Integer.MAX_VALUE;
  }
}
