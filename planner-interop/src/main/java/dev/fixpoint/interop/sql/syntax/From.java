package dev.fixpoint.interop.sql.syntax;

import java.util.ArrayList;
import java.util.List;

/** A FROM clause, which grows by one join at a time. */
public final class From implements Fragment {
  private record Step(String keywords, From right, List<Sql> conditions) {}

  private final FromSource first;
  private final List<Step> steps = new ArrayList<>();
  private long length;

  public From(FromSource first) {
    this.first = first;
    this.length = first.length();
  }

  /** Adds a join, which has no ON if there are no conditions. */
  public void join(String keywords, From right, List<Sql> conditions) {
    qualify();
    right.qualify();
    steps.add(new Step(keywords, right, conditions));
    length += keywords.length() + right.length + Fragment.lengthOf(conditions);
  }

  /** Has its columns written with their qualifiers. */
  public void qualify() {
    first.qualify();
  }

  public boolean hasJoins() {
    return !steps.isEmpty();
  }

  boolean mayHaveBareColumn(Name name) {
    return first.hasColumn(name);
  }

  @Override
  public void print(SqlPrinter out) {
    out.add(first);
    for (Step step : steps) {
      out.newLine().text(step.keywords()).text(" ");
      if (step.right().hasJoins()) {
        out.parenthesized(step.right().length, () -> step.right().print(out));
      } else {
        out.add(step.right());
      }
      if (!step.conditions().isEmpty()) {
        out.text(" ON").conjunction(step.conditions());
      }
    }
  }

  @Override
  public long length() {
    return length;
  }
}
