package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import io.vavr.collection.Array;
import java.util.List;

/** {@code :name}, or a {@code ?}, which is named by its 1-based position among the others. */
public final class UnresolvedParameter extends UnresolvedExpression {
  private final String name;
  private final boolean positional;

  private UnresolvedParameter(String name, boolean positional, Span span) {
    super(Array.empty(), span);
    this.name = name;
    this.positional = positional;
  }

  public static UnresolvedParameter named(String name, Span span) {
    return new UnresolvedParameter(name, false, span);
  }

  public static UnresolvedParameter positional(int position, Span span) {
    return new UnresolvedParameter(Integer.toString(position), true, span);
  }

  public String name() {
    return name;
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return this;
  }

  @Override
  protected Object details() {
    return List.of(name, positional);
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(positional ? "?" : ":" + Names.quoted(name));
  }
}
