package dev.fixpoint.interop.sql.syntax;

import java.util.List;

/** Queries with one set operator between them. */
public final class Compound implements SqlQuery {
  public static final String UNION_ALL = "UNION ALL";

  private final String operator;
  private final List<SqlQuery> operands;
  private final Ending ending;
  private final long length;

  public Compound(String operator, List<SqlQuery> operands, Ending ending) {
    this.operator = operator;
    this.operands = operands;
    this.ending = ending;
    this.length =
        Fragment.lengthOf(operands) + (long) operator.length() * operands.size() + ending.length();
  }

  /** Takes an ending that sorts by selected columns only. */
  public Compound ended(Ending newEnding) {
    return new Compound(operator, operands, newEnding);
  }

  public boolean isOpen() {
    return ending.isEmpty();
  }

  public boolean isUnionAll() {
    return operator.equals(UNION_ALL);
  }

  public Compound asUnionDistinct() {
    return new Compound("UNION", operands, ending);
  }

  @Override
  public void print(SqlPrinter out, List<Name> columns) {
    for (int i = 0; i < operands.size(); i++) {
      List<Name> names = i == 0 ? columns : List.of();
      if (i > 0) {
        out.newLine().text(operator).newLine();
      }
      if (operands.get(i).isSimple()) {
        operands.get(i).print(out, names);
      } else {
        out.add(operands.get(i).parenthesized(names));
      }
    }
    ending.print(out, columns);
  }

  @Override
  public boolean isSimple() {
    return false;
  }

  @Override
  public long length() {
    return length;
  }
}
