package dev.fixpoint.interop.sql.syntax;

import java.util.List;

/** A query with the CTEs that it reads, each of which may read those before it. */
public record WithClause(List<Cte> ctes, SqlQuery body) implements SqlQuery {
  /**
   * One definition.
   *
   * @param introduction what stands between its name and its query: AS, with any options
   */
  public record Cte(
      Name name, List<Name> columns, boolean isRecursive, String introduction, SqlQuery query) {}

  @Override
  public void print(SqlPrinter out, List<Name> columns) {
    out.text(ctes.stream().anyMatch(Cte::isRecursive) ? "WITH RECURSIVE " : "WITH ");
    for (int i = 0; i < ctes.size(); i++) {
      Cte cte = ctes.get(i);
      out.text(cte.name().sql()).text(cte.isRecursive() ? Name.list(cte.columns()) : "");
      out.text(" " + cte.introduction() + " ");
      out.add(cte.query().parenthesized(cte.isRecursive() ? List.of() : cte.columns()));
      out.text(i < ctes.size() - 1 ? "," : "").newLine();
    }
    body.print(out, columns);
  }

  @Override
  public boolean isSimple() {
    return false;
  }

  @Override
  public long length() {
    return ctes.stream().mapToLong(cte -> cte.query().length()).sum() + body.length();
  }
}
