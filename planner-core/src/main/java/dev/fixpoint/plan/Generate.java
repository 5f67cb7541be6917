package dev.fixpoint.plan;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/**
 * Joins each row with the rows that a generator gives for it, in their order. A table function is
 * this over one row without columns.
 */
public final class Generate extends UnaryPlan {
  private final Array<Column> generated;

  public Generate(GeneratorCall generator, Array<Column> generated, LogicalPlan child) {
    super(Trait.GENERATE, child, Array.of(generator));
    this.generated = generated;
  }

  public GeneratorCall generator() {
    return (GeneratorCall) expressions().get(0);
  }

  /** One column for each field of the generator's rows; they follow the child's. */
  public Array<Column> generated() {
    return generated;
  }

  @Override
  public Array<Column> declaredColumns() {
    return generated;
  }

  @Override
  public LogicalPlan withDeclaredColumns(Array<Column> columns) {
    return new Generate(generator(), columns, child());
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Array<Expression> expressions) {
    return new Generate((GeneratorCall) expressions.get(0), generated, child);
  }

  @Override
  protected Array<Column> computeOutput() {
    return child().output().appendAll(generated);
  }

  @Override
  ColumnSet computeOutputSet() {
    return child().outputSet().union(ColumnSet.of(generated));
  }

  @Override
  protected void write(NodeWriter out) {
    out.expression(generator()).text(" AS ").list(generated);
  }

  @Override
  protected Object details() {
    return detailsOf();
  }
}
