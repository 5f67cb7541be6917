package dev.fixpoint.expr;

import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/**
 * The result of the first branch whose condition is true. Later conditions and the other results
 * are not evaluated, so a condition guards what can fail.
 */
public final class Case extends Expression {
  /** Takes each branch's condition and result in turn, then the ELSE; results have one type. */
  public Case(Array<Expression> branchesThenElse) {
    super(TraitSet.of(Trait.CASE), branchesThenElse);
  }

  public static Case of(Expression condition, Expression result, Expression otherwise) {
    return new Case(Array.of(condition, result, otherwise));
  }

  public int branchCount() {
    return children().size() / 2;
  }

  public Expression condition(int branch) {
    return children().get(2 * branch);
  }

  public Expression result(int branch) {
    return children().get(2 * branch + 1);
  }

  /** The ELSE; a NULL literal where the query has none. */
  public Expression otherwise() {
    return children().get(children().size() - 1);
  }

  @Override
  public DataType type() {
    Expression last = otherwise();
    while (last instanceof Case nested) {
      last = nested.otherwise();
    }
    return last.type();
  }

  @Override
  public @Nullable Object evaluate(Environment environment) {
    for (int i = 0; i < branchCount(); i++) {
      if (Boolean.TRUE.equals(condition(i).evaluate(environment))) {
        return result(i).evaluate(environment);
      }
    }
    return otherwise().evaluate(environment);
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return new Case(children);
  }

  @Override
  protected Object details() {
    return "CASE";
  }

  @Override
  protected void write(NodeWriter out) {
    out.text("CASE");
    for (int i = 0; i < branchCount(); i++) {
      out.text(" WHEN ").expression(condition(i)).text(" THEN ").expression(result(i));
    }
    if (!otherwise().isNull()) {
      out.text(" ELSE ").expression(otherwise());
    }
    out.text(" END");
  }
}
