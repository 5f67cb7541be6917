package dev.fixpoint.interop.sql.syntax;

import dev.fixpoint.limit.Deadline;
import java.util.List;

/** Lays a query out: a clause on each line, and whatever is short enough on one. */
public final class SqlPrinter {
  private static final int SHORT_LINE = 72;

  /** Deeper nesting is indented no further, so that the text grows in step with the query. */
  private static final int MAX_INDENTED_LEVELS = 20;

  private static final int CHARACTERS_PER_CHECK = 1 << 14;

  private final StringBuilder text = new StringBuilder();
  private final UniqueNames aliases;
  private final Deadline deadline;
  private int depth;
  private boolean onOneLine;

  private SqlPrinter(UniqueNames aliases, Deadline deadline) {
    this.aliases = aliases;
    this.deadline = deadline;
  }

  public static String print(
      SqlQuery query, List<Name> columns, UniqueNames aliases, Deadline deadline) {
    SqlPrinter out = new SqlPrinter(aliases, deadline);
    query.print(out, columns);
    return out.text.toString();
  }

  SqlPrinter text(String more) {
    long length = (long) text.length() + more.length();
    if (length / CHARACTERS_PER_CHECK != text.length() / CHARACTERS_PER_CHECK) {
      Sql.requireFits(length);
      deadline.check();
    }
    text.append(more);
    return this;
  }

  SqlPrinter add(Fragment fragment) {
    fragment.print(this);
    return this;
  }

  SqlPrinter newLine() {
    return onOneLine
        ? text(" ")
        : text("\n").text("  ".repeat(Math.min(depth, MAX_INDENTED_LEVELS)));
  }

  Name alias(String stem) {
    return aliases.fresh(stem);
  }

  void parenthesized(long length, Runnable content) {
    boolean wasOnOneLine = onOneLine;
    onOneLine |= length <= SHORT_LINE;
    text("(");
    if (onOneLine) {
      content.run();
    } else {
      depth++;
      newLine();
      content.run();
      depth--;
      newLine();
    }
    text(")");
    onOneLine = wasOnOneLine;
  }

  /** Prints items with commas between them: after a space, or each on a line of its own. */
  void list(List<? extends Fragment> items) {
    boolean fits = items.size() == 1 || Fragment.lengthOf(items) <= SHORT_LINE;
    depth += fits ? 0 : 1;
    for (int i = 0; i < items.size(); i++) {
      text(i == 0 ? "" : ",");
      (fits ? text(" ") : newLine()).add(items.get(i));
    }
    depth -= fits ? 0 : 1;
  }

  /** Prints conditions with AND between them, after a space. */
  void conjunction(List<Sql> conditions) {
    if (conditions.size() == 1 || Fragment.lengthOf(conditions) <= SHORT_LINE) {
      text(" ").add(Sql.connected(Precedence.AND, conditions));
      return;
    }
    depth++;
    for (int i = 0; i < conditions.size(); i++) {
      (i == 0 ? text(" ") : newLine().text("AND ")).add(conditions.get(i).atLeast(Precedence.NOT));
    }
    depth--;
  }
}
