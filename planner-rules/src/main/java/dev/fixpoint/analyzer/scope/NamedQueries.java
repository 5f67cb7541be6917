package dev.fixpoint.analyzer.scope;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.name.NameIndex;
import io.vavr.collection.Array;
import io.vavr.collection.HashMap;
import org.jspecify.annotations.Nullable;

/** The CTEs in scope, where a later one hides an earlier one of the same name. */
final class NamedQueries {
  static final NamedQueries NONE = new NamedQueries(HashMap.empty(), Array.empty());

  /** By folded name, the latest first. */
  private final HashMap<String, Array<NamedQuery>> byName;

  /** The definitions of WITH RECURSIVE that this place is inside of. */
  private final Array<NamedQuery.InDefinition> entered;

  private NamedQueries(
      HashMap<String, Array<NamedQuery>> byName, Array<NamedQuery.InDefinition> entered) {
    this.byName = byName;
    this.entered = entered;
  }

  NamedQueries with(NamedQuery query) {
    String key = NameIndex.fold(query.name());
    Array<NamedQuery> others =
        byName.getOrElse(key, Array.empty()).filter(other -> !other.name().equals(query.name()));
    Array<NamedQuery.InDefinition> inside = entered;
    if (query instanceof NamedQuery.InDefinition definition) {
      inside = entered.append(definition);
    } else if (query instanceof NamedQuery.Defined
        && !entered.isEmpty()
        && entered.last().name().equals(query.name())) {
      inside = entered.init();
    }
    return new NamedQueries(byName.put(key, others.prepend(query)), inside);
  }

  @Nullable NamedQuery find(String name, boolean caseSensitive) {
    if (byName.isEmpty()) {
      return null;
    }
    return byName
        .getOrElse(NameIndex.fold(name), Array.empty())
        .find(query -> !caseSensitive || query.name().equals(name))
        .getOrNull();
  }

  NamedQuery.@Nullable InDefinition definedBy(Span union) {
    return entered.isEmpty() || entered.last().union() != union ? null : entered.last();
  }

  Array<String> names() {
    return Array.ofAll(byName.values()).flatMap(same -> same.map(NamedQuery::name)).sorted();
  }
}
