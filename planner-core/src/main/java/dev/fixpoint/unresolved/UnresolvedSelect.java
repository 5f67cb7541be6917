package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;

/**
 * One query block, above its FROM and WHERE. Its clauses are one node because each resolves names
 * with the help of the others.
 */
public final class UnresolvedSelect extends UnresolvedUnaryPlan {
  /** How the block was written. */
  public enum Form {
    SELECT,
    PIPE_SELECT,
    /** The items follow the child's columns. */
    PIPE_EXTEND,
    /**
     * The items follow the keys, which may have aliases, and whose ordinals count input columns.
     */
    PIPE_AGGREGATE
  }

  /** An entry of the WINDOW clause. Names are distinct, and no definition is a mere name. */
  public record NamedWindow(String name, UnresolvedWindow definition) {}

  /**
   * What follows WHERE.
   *
   * @param groupBy keys, {@link UnresolvedOrdinal}s and {@link UnresolvedGrouping}s
   */
  public record Clauses(
      Array<Expression> groupBy,
      Option<Expression> having,
      Array<NamedWindow> windows,
      Option<Expression> qualify,
      Ordering ordering) {
    public static final Clauses NONE = groupedBy(Array.empty());

    public static Clauses groupedBy(Array<Expression> keys) {
      return new Clauses(keys, Option.none(), Array.empty(), Option.none(), Ordering.NONE);
    }

    public Clauses withWindows(Array<NamedWindow> newWindows) {
      return new Clauses(groupBy, having, newWindows, qualify, ordering);
    }

    public Clauses withOrdering(Ordering newOrdering) {
      return new Clauses(groupBy, having, windows, qualify, newOrdering);
    }

    private Array<Expression> after(Array<Expression> items) {
      if (this == NONE) {
        return items;
      }
      List<Expression> all = new ArrayList<>();
      Trees.addAll(items, all);
      Trees.addAll(groupBy, all);
      having.forEach(all::add);
      windows.forEach(window -> all.add(window.definition()));
      qualify.forEach(all::add);
      Trees.addAll(ordering.items(), all);
      return Array.ofAll(all);
    }
  }

  /** A hint, with its name in capitals and the text of each argument. */
  public record WrittenHint(String name, Array<String> arguments) {}

  private final Array<WrittenHint> hints;
  private final Form form;
  private final boolean distinct;
  private final Array<Expression> items;
  private final Clauses clauses;

  public UnresolvedSelect(
      Form form,
      boolean distinct,
      Array<Expression> items,
      Clauses clauses,
      LogicalPlan child,
      Span span) {
    this(form, distinct, items, clauses, Array.empty(), child, span);
  }

  public UnresolvedSelect(
      Form form,
      boolean distinct,
      Array<Expression> items,
      Clauses clauses,
      Array<WrittenHint> hints,
      LogicalPlan child,
      Span span) {
    super(child, clauses.after(items), span);
    this.hints = hints;
    this.form = form;
    this.distinct = distinct;
    this.items = items;
    this.clauses = clauses;
  }

  /** A SELECT without FROM, whose items get no names that another could use. */
  public static UnresolvedSelect ofValues(Array<Expression> values, Span span) {
    Array<Expression> items =
        values.map(value -> new UnresolvedAlias(value, Array.of(""), Written.spanOf(value)));
    return new UnresolvedSelect(
        Form.SELECT, false, items, Clauses.NONE, new UnresolvedOneRow(span), span);
  }

  public Form form() {
    return form;
  }

  public boolean isDistinct() {
    return distinct;
  }

  public Array<Expression> items() {
    return items;
  }

  public Array<WrittenHint> hints() {
    return hints;
  }

  public Clauses clauses() {
    return clauses;
  }

  public Array<Expression> groupBy() {
    return clauses.groupBy();
  }

  /** Whether the only key is the name ALL, which infers the keys unless a column has that name. */
  public boolean isGroupByAll() {
    return groupBy().size() == 1
        && groupBy().get(0) instanceof UnresolvedAttribute name
        && name.isNamed("all");
  }

  public Option<Expression> having() {
    return clauses.having();
  }

  public Array<NamedWindow> windows() {
    return clauses.windows();
  }

  public Option<Expression> qualify() {
    return clauses.qualify();
  }

  public Ordering ordering() {
    return clauses.ordering();
  }

  /** This block with other clauses, which reach to the end of a span. */
  public UnresolvedSelect withClauses(Clauses newClauses, Span last) {
    return new UnresolvedSelect(
        form, distinct, items, newClauses, hints, child(), span().through(last));
  }

  @Override
  public String kind() {
    return form == Form.PIPE_AGGREGATE || !groupBy().isEmpty() || having().isDefined()
        ? "Aggregate"
        : "Project";
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Slices expressions) {
    Array<Expression> newItems = expressions.next(items);
    Clauses newClauses =
        new Clauses(
            expressions.next(groupBy()),
            expressions.next(having()),
            windows()
                .map(
                    window ->
                        new NamedWindow(window.name(), (UnresolvedWindow) expressions.next())),
            expressions.next(qualify()),
            ordering().copy(expressions));
    return new UnresolvedSelect(form, distinct, newItems, newClauses, hints, child, span());
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(form == Form.PIPE_EXTEND ? "EXTEND " : "")
        .text(distinct ? "DISTINCT " : "")
        .list(items);
    if (!groupBy().isEmpty()) {
      out.text(" GROUP BY ").list(groupBy());
    }
    having().forEach(condition -> out.text(" HAVING ").expression(condition));
    for (NamedWindow window : windows()) {
      out.text(" WINDOW ")
          .text(Names.quoted(window.name()))
          .text(" AS ")
          .expression(window.definition());
    }
    qualify().forEach(condition -> out.text(" QUALIFY ").expression(condition));
    ordering().write(ordering().global() ? " ORDER BY " : " SORT BY ", out);
    hints.forEach(
        hint -> out.text(" HINT " + hint.name() + hint.arguments().mkString("(", ", ", ")")));
  }
}
