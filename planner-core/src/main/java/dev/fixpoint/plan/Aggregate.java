package dev.fixpoint.plan;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;

/**
 * Gives one row for each group: its keys, then its aggregates. Each aggregate is an alias of one
 * {@link AggregateCall}; what is computed from them stands in a Project above.
 *
 * <p>A global aggregate has no keys, and gives its row on empty input too. Any other gives none
 * then, even if it has no keys left.
 */
public final class Aggregate extends UnaryPlan {
  private final Array<NamedExpression> keys;
  private final Array<Alias> aggregates;
  private final boolean global;

  private Aggregate(
      Array<NamedExpression> keys, Array<Alias> aggregates, boolean global, LogicalPlan child) {
    super(Trait.AGGREGATE, child, keys.appendAll(aggregates));
    this.keys = keys;
    this.aggregates = aggregates;
    this.global = global;
  }

  /** One row for the whole input, also if that is empty. */
  public static Aggregate global(Array<Alias> aggregates, LogicalPlan child) {
    return new Aggregate(Array.empty(), aggregates, true, child);
  }

  /** A key that is a bare column must be one of the child's. */
  public static Aggregate grouped(
      Array<? extends NamedExpression> keys, Array<Alias> aggregates, LogicalPlan child) {
    return new Aggregate(Array.narrow(keys), aggregates, false, child);
  }

  public Array<NamedExpression> keys() {
    return keys;
  }

  public Array<Alias> aggregates() {
    return aggregates;
  }

  public boolean isGlobal() {
    return global;
  }

  public Aggregate withAggregates(Array<Alias> replacements) {
    return replacements == aggregates ? this : new Aggregate(keys, replacements, global, child());
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Array<Expression> expressions) {
    return new Aggregate(
        Trees.narrow(expressions.take(keys.size())),
        Trees.narrow(expressions.drop(keys.size())),
        global,
        child);
  }

  @Override
  protected Array<Column> computeOutput() {
    return columnsOf(Trees.<NamedExpression>narrow(expressions()));
  }

  @Override
  ColumnSet computeOutputSet() {
    return ColumnSet.of(output());
  }

  @Override
  protected void write(NodeWriter out) {
    (global ? out.text("global") : out.list(keys)).text(", ").list(aggregates);
  }

  @Override
  protected Object details() {
    return detailsOf(keys.size(), global);
  }
}
