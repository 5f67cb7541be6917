package dev.fixpoint.plan;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** A query inside an expression. It is correlated if its plan has outer references. */
public final class Subquery extends PlanExpression {
  /** What a subquery's rows are turned into. */
  public enum Kind {
    /** The only column of the only row; NULL for no row, and an error for two. */
    SCALAR,
    /** Whether there is a row. */
    EXISTS,
    /**
     * The three-valued OR, over the rows, of "each operand equals its column"; false for no row.
     */
    IN
  }

  private final Kind kind;

  /** IN has one operand for each of the plan's columns, and of its type; the others have none. */
  public Subquery(Kind kind, Array<Expression> operands, LogicalPlan plan) {
    super(TraitSet.NONE.withIf(kind == Kind.SCALAR, Trait.CAN_FAIL), operands, plan);
    this.kind = kind;
  }

  public static Subquery scalar(LogicalPlan plan) {
    return new Subquery(Kind.SCALAR, Array.empty(), plan);
  }

  public static Subquery exists(LogicalPlan plan) {
    return new Subquery(Kind.EXISTS, Array.empty(), plan);
  }

  public Kind kind() {
    return kind;
  }

  public Array<Expression> operands() {
    return children();
  }

  public boolean isCorrelated() {
    return !plan().outerReferences().isEmpty();
  }

  @Override
  public DataType type() {
    return kind == Kind.SCALAR ? plan().output().get(0).type() : DataTypes.BOOLEAN;
  }

  @Override
  public @Nullable Object evaluate(Environment environment) {
    return environment.valueOfSubquery(this);
  }

  @Override
  protected void addOwnReferences(ColumnSet.Builder found) {
    found.addAll(plan().outerReferences());
  }

  @Override
  protected Expression copy(Array<Expression> operands, LogicalPlan newPlan) {
    return new Subquery(kind, operands, newPlan);
  }

  @Override
  protected Object details() {
    return kind.name();
  }

  @Override
  protected void write(NodeWriter out) {
    Array<Column> columns =
        out.isForNames() || kind == Kind.EXISTS ? Array.empty() : plan().output();
    switch (kind) {
      case SCALAR -> out.call("scalarsubquery", columns);
      case EXISTS -> out.call("exists", columns);
      case IN -> out.text("(").call("", operands()).call(" IN subquery", columns).text(")");
    }
  }
}
