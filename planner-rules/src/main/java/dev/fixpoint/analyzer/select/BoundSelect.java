package dev.fixpoint.analyzer.select;

import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.unresolved.Ordering;
import dev.fixpoint.unresolved.UnresolvedSelect;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * A SELECT whose names and types are resolved. Each rule of this package moves one of its clauses
 * into a node below it, until only a Project is left.
 */
public final class BoundSelect extends LogicalPlan implements Written {
  /**
   * What stays the same while the clauses are moved.
   *
   * @param ordering as it was written; its resolved keys are among the parts
   * @param output the names of the items, by position
   */
  record Header(
      boolean distinct,
      Ordering ordering,
      Array<UnresolvedSelect.WrittenHint> hints,
      Namespace output,
      Span span) {
    /** Of a step that only computes columns. */
    Header(Namespace output, Span span) {
      this(false, Ordering.NONE, Array.empty(), output, span);
    }
  }

  private final Header header;
  private final @Nullable Grouping grouping;
  private final SelectParts parts;

  /** The grouping is null if there is none, or once it is a node of its own. */
  BoundSelect(Header header, @Nullable Grouping grouping, SelectParts parts, LogicalPlan input) {
    super(
        TraitSet.of(Trait.UNRESOLVED),
        Array.of(input),
        Array.<Expression>narrow(parts.items()).appendAll(parts.others()));
    this.header = header;
    this.grouping = grouping;
    this.parts = parts;
  }

  Header header() {
    return header;
  }

  @Nullable Grouping grouping() {
    return grouping;
  }

  SelectParts remaining() {
    return parts;
  }

  LogicalPlan input() {
    return children().get(0);
  }

  /** This SELECT with less left to do, over the nodes that do the rest. */
  BoundSelect above(LogicalPlan input, SelectParts remaining) {
    return new BoundSelect(header, null, remaining, input);
  }

  @Override
  public Span span() {
    return header.span();
  }

  @Override
  public String kind() {
    return "Select";
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    Iterator<Expression> next = expressions.iterator();
    return new BoundSelect(
        header,
        grouping,
        parts.map(item -> (NamedExpression) next.next(), other -> next.next()),
        children.get(0));
  }

  @Override
  protected Array<Column> computeOutput() {
    return parts.items().map(NamedExpression::column);
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(header.distinct() ? "DISTINCT " : "").list(parts.items());
    if (!parts.generators().isEmpty()) {
      out.text(" GENERATING ").list(parts.generators());
    }
    if (grouping != null) {
      out.text(" GROUP BY ").list(grouping.keys());
    }
    if (!parts.having().isTrue()) {
      out.text(" HAVING ").expression(parts.having());
    }
    if (!parts.qualify().isTrue()) {
      out.text(" QUALIFY ").expression(parts.qualify());
    }
    if (!parts.orderBy().isEmpty()) {
      out.text(" ORDER BY ").list(parts.orderBy());
    }
  }
}
