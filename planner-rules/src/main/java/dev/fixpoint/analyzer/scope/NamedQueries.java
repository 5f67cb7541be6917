package dev.fixpoint.analyzer.scope;

import dev.fixpoint.catalog.NameIndex;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** The CTEs in scope, where a later one hides an earlier one of the same name. */
final class NamedQueries {
  static final NamedQueries NONE = new NamedQueries(null, null);

  /**
   * By folded name, the latest first. It is null while empty, so most queries never load its class.
   */
  private final io.vavr.collection.@Nullable Map<String, Array<NamedQuery>> byName;

  private final NamedQuery.@Nullable InDefinition inDefinition;

  private NamedQueries(
      io.vavr.collection.@Nullable Map<String, Array<NamedQuery>> byName,
      NamedQuery.@Nullable InDefinition inDefinition) {
    this.byName = byName;
    this.inDefinition = inDefinition;
  }

  NamedQueries with(NamedQuery query) {
    io.vavr.collection.Map<String, Array<NamedQuery>> known =
        byName == null ? io.vavr.collection.HashMap.empty() : byName;
    String key = NameIndex.fold(query.name());
    Array<NamedQuery> others =
        known.getOrElse(key, Array.empty()).filter(other -> !other.name().equals(query.name()));
    return new NamedQueries(
        known.put(key, others.prepend(query)),
        query instanceof NamedQuery.InDefinition entered ? entered : inDefinition);
  }

  @Nullable NamedQuery find(String name, boolean caseSensitive) {
    if (byName == null) {
      return null;
    }
    return byName
        .getOrElse(NameIndex.fold(name), Array.empty())
        .find(query -> !caseSensitive || query.name().equals(name))
        .getOrNull();
  }

  NamedQuery.@Nullable InDefinition inDefinition() {
    return inDefinition;
  }

  Array<String> names() {
    return byName == null
        ? Array.empty()
        : Array.ofAll(byName.values()).flatMap(same -> same.map(NamedQuery::name)).sorted();
  }
}
