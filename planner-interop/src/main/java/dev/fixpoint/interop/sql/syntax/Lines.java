package dev.fixpoint.interop.sql.syntax;

import java.util.List;

/**
 * A statement that is not a query, as lines. It counts as one so that a WITH can stand before it.
 */
public record Lines(List<Fragment> lines) implements SqlQuery {
  @Override
  public void print(SqlPrinter out, List<Name> columns) {
    for (int i = 0; i < lines.size(); i++) {
      (i == 0 ? out : out.newLine()).add(lines.get(i));
    }
  }

  @Override
  public boolean isSimple() {
    return true;
  }

  @Override
  public long length() {
    return Fragment.lengthOf(lines);
  }
}
