package dev.fixpoint.expr;

import dev.fixpoint.tree.support.BoundedText;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;

/**
 * Collects the text of a node, in time that grows in step with the text. A node's {@code write}
 * method is handed one, and hands it its expressions rather than their strings.
 */
public final class NodeWriter {
  private final StringBuilder text = new StringBuilder();
  private final boolean forNames;

  private NodeWriter(boolean forNames) {
    this.forNames = forNames;
  }

  public static NodeWriter forPlans() {
    return new NodeWriter(false);
  }

  static NodeWriter forNames() {
    return new NodeWriter(true);
  }

  /** Whether the text will name a column, and so has no ids, quotes or implicit casts. */
  public boolean isForNames() {
    return forNames;
  }

  public NodeWriter text(String more) {
    BoundedText.requireFits((long) text.length() + more.length());
    text.append(more);
    return this;
  }

  public NodeWriter number(long number) {
    text.append(number);
    return this;
  }

  public NodeWriter expression(Expression expression) {
    if (DeepStack.isNeededFor(expression.height())) {
      return DeepStack.call(() -> expression(expression));
    }
    expression.write(this);
    return this;
  }

  public NodeWriter join(Array<? extends Expression> expressions, String separator) {
    for (int i = 0; i < expressions.size(); i++) {
      text(i == 0 ? "" : separator).expression(expressions.get(i));
    }
    return this;
  }

  /** {@code [a, b]}. */
  public NodeWriter list(Array<? extends Expression> expressions) {
    return text("[").join(expressions, ", ").text("]");
  }

  /** {@code name(a, b)}. */
  public NodeWriter call(String name, Array<? extends Expression> arguments) {
    return text(name).text("(").join(arguments, ", ").text(")");
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
