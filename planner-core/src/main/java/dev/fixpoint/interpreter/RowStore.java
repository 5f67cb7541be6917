package dev.fixpoint.interpreter;

import dev.fixpoint.diagnostic.SqlException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the rows of a source for many readers, and reads no further than one of them has asked. */
final class RowStore {
  private final Rows source;
  private final List<List<@Nullable Object>> rows = new ArrayList<>();
  private @Nullable SqlException failure;
  private boolean exhausted;

  RowStore(Rows source) {
    this.source = source;
  }

  /** The row at a position; null if there are not that many. */
  @Nullable List<@Nullable Object> get(int position) {
    while (position >= rows.size()) {
      List<@Nullable Object> row = exhausted ? null : read();
      if (row == null) {
        // Asking a source for its end again and again takes exponential time in nested joins.
        exhausted = true;
        return null;
      }
      rows.add(row);
    }
    return rows.get(position);
  }

  Rows all() {
    return new Rows() {
      private int position;

      @Override
      public @Nullable List<@Nullable Object> next() {
        return get(position++);
      }
    };
  }

  /** A failure is kept, so that a reader that comes after one was caught misses no row. */
  private @Nullable List<@Nullable Object> read() {
    if (failure != null) {
      throw failure;
    }
    try {
      return source.next();
    } catch (SqlException e) {
      failure = e;
      throw e;
    }
  }
}
