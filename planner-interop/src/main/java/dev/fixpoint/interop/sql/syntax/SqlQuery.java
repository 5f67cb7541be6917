package dev.fixpoint.interop.sql.syntax;

import java.util.List;

/** A query. Whoever uses it names its columns, so the same one serves in any place. */
public interface SqlQuery extends Fragment {
  /** Prints it with a name for each column, or with none where the names do not matter. */
  void print(SqlPrinter out, List<Name> columns);

  /** Whether it can be an operand of a set operation without parentheses. */
  boolean isSimple();

  @Override
  default void print(SqlPrinter out) {
    print(out, List.of());
  }

  default Fragment parenthesized(List<Name> columns) {
    long length = length() + columns.stream().mapToLong(name -> name.sql().length()).sum();
    return new Fragment() {
      @Override
      public void print(SqlPrinter out) {
        out.parenthesized(length, () -> SqlQuery.this.print(out, columns));
      }

      @Override
      public long length() {
        return length;
      }
    };
  }
}
