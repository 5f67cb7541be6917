package dev.fixpoint.interop.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One SELECT. Empty clauses are left out. */
public record Select(
    boolean isDistinct,
    List<Sql> items,
    @Nullable From from,
    List<Sql> where,
    List<Sql> groupBy,
    List<Sql> having,
    Ending ending)
    implements SqlQuery {

  @Override
  public void print(SqlPrinter out, List<Name> columns) {
    if (from != null && !ending.sortsBySelectedColumns()) {
      from.qualify();
    }
    List<Sql> named = new ArrayList<>(items);
    for (int i = 0; i < columns.size(); i++) {
      named.set(i, named(items.get(i), columns.get(i)));
    }
    out.text(isDistinct ? "SELECT DISTINCT" : "SELECT").list(named);
    if (from != null) {
      out.newLine().text("FROM ").add(from);
    }
    if (!where.isEmpty()) {
      out.newLine().text("WHERE").conjunction(where);
    }
    if (!groupBy.isEmpty()) {
      out.newLine().text("GROUP BY").list(groupBy);
    }
    if (!having.isEmpty()) {
      out.newLine().text("HAVING").conjunction(having);
    }
    ending.print(out, columns);
  }

  /** Engines differ on whether an alias hides a column, so such a column gets its qualifier. */
  private Sql named(Sql item, Name name) {
    FromSource.Reference column = item.column();
    if (item.isColumn() && column != null && column.name().equals(name)) {
      return item;
    }
    if (from != null && from.mayHaveBareColumn(name)) {
      from.qualify();
    }
    return item.followedBy(" AS " + name.sql());
  }

  @Override
  public boolean isSimple() {
    return ending.isEmpty();
  }

  @Override
  public long length() {
    return "SELECT FROM WHERE ".length()
        + Fragment.lengthOf(items)
        + (from == null ? 0 : from.length())
        + Fragment.lengthOf(where)
        + Fragment.lengthOf(groupBy)
        + Fragment.lengthOf(having)
        + ending.length();
  }
}
