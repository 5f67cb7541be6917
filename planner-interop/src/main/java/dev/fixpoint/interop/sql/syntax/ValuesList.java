package dev.fixpoint.interop.sql.syntax;

import java.util.List;

/** A VALUES list in parentheses. */
public record ValuesList(List<Sql> rows, long length) implements Fragment {
  public static ValuesList of(List<List<Sql>> cells) {
    List<Sql> rows = cells.stream().map(row -> Sql.call("", row)).toList();
    return new ValuesList(rows, Fragment.lengthOf(rows));
  }

  @Override
  public void print(SqlPrinter out) {
    out.parenthesized(length, () -> out.text("VALUES").list(rows));
  }
}
