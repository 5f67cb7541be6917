package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import io.vavr.collection.Array;

/**
 * An element of GROUP BY that stands for grouping sets. Its children are keys or further elements,
 * so {@code ROLLUP(a, (b, c))} is a ROLLUP of {@code a} and of a SET.
 */
public final class UnresolvedGrouping extends UnresolvedExpression {
  /** How the children make grouping sets. */
  public enum Kind {
    /** One set, of the children, which are all keys. It stands only inside the other kinds. */
    SET,
    /** Each prefix of the children, which are keys or SETs. */
    ROLLUP,
    /** Each subset of the children, which are keys or SETs. */
    CUBE,
    /** The sets of each child in turn; a key is a set of its own. */
    GROUPING_SETS
  }

  private final Kind kind;

  public UnresolvedGrouping(Kind kind, Array<Expression> children, Span span) {
    super(children, span);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return new UnresolvedGrouping(kind, children, span());
  }

  @Override
  protected Object details() {
    return kind.name();
  }

  @Override
  protected void write(NodeWriter out) {
    out.call(kind == Kind.SET ? "" : kind.name().replace('_', ' '), children());
  }
}
