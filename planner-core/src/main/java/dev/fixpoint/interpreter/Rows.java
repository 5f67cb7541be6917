package dev.fixpoint.interpreter;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rows that are computed as they are asked for. A row is never changed once it is given. */
@FunctionalInterface
interface Rows {
  Rows NONE = () -> null;

  /** The next row; null after the last one, however often it is asked. */
  @Nullable List<@Nullable Object> next();

  static Rows of(Iterator<? extends List<@Nullable Object>> rows) {
    return () -> rows.hasNext() ? rows.next() : null;
  }

  static Rows one(List<@Nullable Object> row) {
    return of(List.of(row).iterator());
  }

  /** The rows of each source in turn. A source is opened only when its first row is asked for. */
  static <T> Rows concat(Iterator<T> sources, Function<T, Rows> open) {
    return new Rows() {
      private Rows current = NONE;

      @Override
      public @Nullable List<@Nullable Object> next() {
        List<@Nullable Object> row = current.next();
        while (row == null && sources.hasNext()) {
          current = open.apply(sources.next());
          row = current.next();
        }
        return row;
      }
    };
  }

  static Rows deferred(Supplier<Rows> rows) {
    return concat(List.of(rows).iterator(), Supplier::get);
  }

  static List<@Nullable Object> joined(List<@Nullable Object> left, List<@Nullable Object> right) {
    List<@Nullable Object> row = new ArrayList<>(left.size() + right.size());
    row.addAll(left);
    row.addAll(right);
    return row;
  }

  default Rows followedBy(Supplier<Rows> more) {
    return concat(List.of(this, deferred(more)).iterator(), rows -> rows);
  }

  default Rows map(UnaryOperator<List<@Nullable Object>> change) {
    return () -> {
      List<@Nullable Object> row = next();
      return row == null ? null : change.apply(row);
    };
  }

  default Rows filter(Predicate<List<@Nullable Object>> keep) {
    return () -> {
      List<@Nullable Object> row = next();
      while (row != null && !keep.test(row)) {
        row = next();
      }
      return row;
    };
  }

  default Rows flatMap(Function<List<@Nullable Object>, Rows> expand) {
    return concat(iterator(), expand);
  }

  default List<List<@Nullable Object>> toList() {
    List<List<@Nullable Object>> all = new ArrayList<>();
    iterator().forEachRemaining(all::add);
    return all;
  }

  default Iterator<List<@Nullable Object>> iterator() {
    return new Iterator<>() {
      private @Nullable List<@Nullable Object> ahead;

      @Override
      public boolean hasNext() {
        if (ahead == null) {
          ahead = Rows.this.next();
        }
        return ahead != null;
      }

      @Override
      public List<@Nullable Object> next() {
        List<@Nullable Object> row = hasNext() ? ahead : null;
        if (row == null) {
          throw new NoSuchElementException();
        }
        ahead = null;
        return row;
      }
    };
  }
}
