package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import io.vavr.collection.Array;
import java.util.List;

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
  private final Array<Expression> listedKeys;

  public UnresolvedGrouping(Kind kind, Array<Expression> children, Span span) {
    this(kind, children, Array.empty(), span);
  }

  private UnresolvedGrouping(
      Kind kind, Array<Expression> children, Array<Expression> listedKeys, Span span) {
    super(children, span);
    this.kind = kind;
    this.listedKeys = listedKeys;
  }

  public UnresolvedGrouping withListedKeys(Array<Expression> keys) {
    return new UnresolvedGrouping(kind, children(), keys, span());
  }

  /**
   * The keys of {@code GROUP BY a, b GROUPING SETS (...)}, which are no children. They add no set,
   * but come first among the grouping columns, even if no set has them.
   */
  public Array<Expression> listedKeys() {
    return listedKeys;
  }

  public Kind kind() {
    return kind;
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return new UnresolvedGrouping(kind, children, listedKeys, span());
  }

  @Override
  protected Object details() {
    return List.of(kind.name(), listedKeys);
  }

  @Override
  protected void write(NodeWriter out) {
    out.join(listedKeys, ", ").text(listedKeys.isEmpty() ? "" : " ");
    out.call(kind == Kind.SET ? "" : kind.name().replace('_', ' '), children());
  }
}
