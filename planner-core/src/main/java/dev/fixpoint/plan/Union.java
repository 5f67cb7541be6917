package dev.fixpoint.plan;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/** UNION ALL of two or more inputs. A plain UNION is a Distinct over this. */
public final class Union extends CombiningPlan {
  /** The columns are fresh ones, of the types that each input's have. */
  public Union(Array<LogicalPlan> inputs, Array<Column> columns) {
    super(TraitSet.of(Trait.UNION), inputs, columns);
  }

  @Override
  public Union with(Array<LogicalPlan> inputs, Array<Column> columns) {
    return new Union(inputs, columns);
  }

  @Override
  protected void write(NodeWriter out) {
    out.list(output());
  }

  @Override
  protected Object details() {
    return detailsOf();
  }
}
