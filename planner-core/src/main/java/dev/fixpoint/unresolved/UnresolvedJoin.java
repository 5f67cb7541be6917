package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** A join. A comma and CROSS JOIN are inner joins. */
public final class UnresolvedJoin extends UnresolvedPlan {
  /** How rows are matched: in at most one of these ways. */
  public record Criteria(Option<Expression> on, Array<UnresolvedAttribute> using, boolean natural) {
    public static final Criteria NONE = new Criteria(Option.none(), Array.empty(), false);
    public static final Criteria NATURAL = new Criteria(Option.none(), Array.empty(), true);

    public static Criteria on(Expression condition) {
      return new Criteria(Option.some(condition), Array.empty(), false);
    }

    public static Criteria using(Array<UnresolvedAttribute> columns) {
      return new Criteria(Option.none(), columns, false);
    }
  }

  private final JoinType type;
  private final Criteria criteria;
  private final boolean lateral;

  public UnresolvedJoin(
      JoinType type,
      LogicalPlan left,
      LogicalPlan right,
      Criteria criteria,
      boolean lateral,
      Span span) {
    super(
        Trees.pair(left, right),
        criteria.on().isEmpty() ? Array.empty() : Array.of(criteria.on().get()),
        span);
    this.type = type;
    this.criteria = criteria;
    this.lateral = lateral;
  }

  public JoinType type() {
    return type;
  }

  public LogicalPlan left() {
    return children().get(0);
  }

  public LogicalPlan right() {
    return children().get(1);
  }

  public Option<Expression> condition() {
    return criteria.on();
  }

  /** The one-part names of USING. */
  public Array<UnresolvedAttribute> using() {
    return criteria.using();
  }

  public boolean isNatural() {
    return criteria.natural();
  }

  /** Whether the right side sees the left side's columns. */
  public boolean isLateral() {
    return lateral;
  }

  @Override
  public String kind() {
    return lateral ? "LateralJoin" : "Join";
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    Criteria rewritten = expressions.isEmpty() ? criteria : Criteria.on(expressions.get(0));
    return new UnresolvedJoin(type, children.get(0), children.get(1), rewritten, lateral, span());
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(isNatural() ? "NATURAL " : "").text(type.name());
    condition().forEach(condition -> out.text(" ").expression(condition));
    if (!using().isEmpty()) {
      out.call(" USING ", using());
    }
  }
}
