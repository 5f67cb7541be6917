package dev.fixpoint.analyzer.scope;

import dev.fixpoint.expr.Column;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;
import java.util.List;

/**
 * Namespaces side by side. Each join of a chain sees the first so many of one growing {@link
 * JoinChain}, so the chain takes linear space, and a name is found without asking every table.
 */
final class JoinedNamespace extends Namespace {
  private final JoinChain chain;
  private final int length;
  private final boolean incomplete;
  private final int width;
  private final int height;

  JoinedNamespace(Namespace left, Namespace right) {
    if (left instanceof JoinedNamespace joined && joined.length == joined.chain.size()) {
      this.chain = joined.chain;
      this.height = Math.max(left.height(), right.height() + 1);
    } else {
      this.chain = new JoinChain(left);
      this.height = Math.max(left.height(), right.height()) + 1;
    }
    chain.add(right);
    this.length = chain.size();
    this.incomplete = left.isIncomplete() || right.isIncomplete();
    this.width = left.width() + right.width();
  }

  @Override
  public boolean isIncomplete() {
    return incomplete;
  }

  @Override
  public boolean isIncompleteAround(Column column) {
    boolean found = false;
    for (int i = 0; incomplete && !found && i < length; i++) {
      found = chain.get(i).isIncompleteAround(column);
    }
    return found;
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public Array<Entry> qualifiedBy(Array<String> qualifier, boolean caseSensitive) {
    NameQuery query = NameQuery.of(qualifier, qualifier.size(), caseSensitive);
    return qualifier.isEmpty()
        ? entries()
        : Array.ofAll(chain.candidatesFor(query, length))
            .flatMap(input -> input.qualifiedBy(qualifier, caseSensitive));
  }

  @Override
  int height() {
    return height;
  }

  @Override
  void addEntries(List<Entry> all) {
    if (DeepStack.isNeededFor(height)) {
      DeepStack.run(() -> addEntries(all));
      return;
    }
    for (int i = 0; i < length; i++) {
      chain.get(i).addEntries(all);
    }
  }

  @Override
  void addMatches(NameQuery query, List<Entry> found) {
    List<Namespace> inputs = chain.candidatesFor(query, length);
    for (int i = 0; i < inputs.size(); i++) {
      inputs.get(i).addMatches(query, found);
    }
  }
}
