package dev.fixpoint.unresolved;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import io.vavr.collection.Array;

/** DEFAULT as a whole value of INSERT. An input column of that name takes precedence over it. */
public final class UnresolvedDefault extends UnresolvedExpression {
  private final UnresolvedAttribute name;

  /** The value is the target column's default, resolved. */
  public UnresolvedDefault(UnresolvedAttribute name, Expression value) {
    super(Array.of(value), name.span());
    this.name = name;
  }

  /** Whether an expression is the word DEFAULT without quotes. */
  public static boolean isSpelledBy(Expression written) {
    return written instanceof UnresolvedAttribute word
        && word.isNamed("default")
        && word.span().length() == "default".length();
  }

  public UnresolvedAttribute name() {
    return name;
  }

  public Expression value() {
    return children().get(0);
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return new UnresolvedDefault(name, children.get(0));
  }

  @Override
  protected Object details() {
    return "DEFAULT";
  }

  @Override
  protected void write(NodeWriter out) {
    out.text("DEFAULT");
  }
}
