package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** {@code UNPIVOT (valueColumns FOR nameColumn IN (groups))}. */
public final class UnresolvedUnpivot extends UnresolvedUnaryPlan {
  /** The columns that become one row, and the text for its name column if one was given. */
  public record Group(Array<UnresolvedAttribute> columns, Option<String> alias) {}

  private final Array<String> valueColumns;
  private final String nameColumn;
  private final Array<Group> groups;
  private final boolean includeNulls;

  public UnresolvedUnpivot(
      Array<String> valueColumns,
      String nameColumn,
      Array<Group> groups,
      boolean includeNulls,
      LogicalPlan child,
      Span span) {
    super(child, groups.flatMap(Group::columns), span);
    this.valueColumns = valueColumns;
    this.nameColumn = nameColumn;
    this.groups = groups;
    this.includeNulls = includeNulls;
  }

  public Array<String> valueColumns() {
    return valueColumns;
  }

  public String nameColumn() {
    return nameColumn;
  }

  public Array<Group> groups() {
    return groups;
  }

  /** Whether a row whose values are all NULL stays. */
  public boolean includesNulls() {
    return includeNulls;
  }

  @Override
  public String kind() {
    return "Unpivot";
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Slices expressions) {
    Array<Group> newGroups =
        groups.map(group -> new Group(expressions.next(group.columns()), group.alias()));
    return new UnresolvedUnpivot(valueColumns, nameColumn, newGroups, includeNulls, child, span());
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(includeNulls ? "INCLUDE NULLS " : "").text(Names.parenthesized(valueColumns));
    out.text(" FOR ").text(Names.quoted(nameColumn)).text(" IN [");
    for (int i = 0; i < groups.size(); i++) {
      out.call(i == 0 ? "" : ", ", groups.get(i).columns());
      groups.get(i).alias().forEach(alias -> out.text(" AS ").text(Names.quoted(alias)));
    }
    out.text("]");
  }
}
