package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.PlanExpression;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;

/** A query inside an expression. */
public final class UnresolvedSubquery extends PlanExpression implements Written {
  private final Subquery.Kind kind;
  private final Span span;

  /** Only IN has operands: one, or one for each field of {@code (a, b)}. */
  public UnresolvedSubquery(
      Subquery.Kind kind, Array<Expression> operands, LogicalPlan plan, Span span) {
    super(TraitSet.of(Trait.UNRESOLVED), operands, plan);
    this.kind = kind;
    this.span = span;
  }

  public Subquery.Kind kind() {
    return kind;
  }

  public Array<Expression> operands() {
    return children();
  }

  @Override
  public Span span() {
    return span;
  }

  @Override
  public DataType type() {
    return DataTypes.ERROR;
  }

  @Override
  protected Expression copy(Array<Expression> operands, LogicalPlan newPlan) {
    return new UnresolvedSubquery(kind, operands, newPlan, span);
  }

  @Override
  protected Object details() {
    return kind.name();
  }

  @Override
  protected void write(NodeWriter out) {
    switch (kind) {
      case SCALAR -> out.text("scalarsubquery()");
      case EXISTS -> out.text("exists()");
      case IN -> out.text("(").call("", operands()).text(" IN subquery())");
    }
  }
}
