package dev.fixpoint.analyzer.scope;

import dev.fixpoint.name.NameIndex;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Any list of entries. It builds an index only once searching has cost as much as that would. */
final class ListNamespace extends Namespace {
  private static final int SEARCHES_WITHOUT_INDEX = 8;

  private final Array<Entry> entries;
  private final boolean incomplete;
  private int searches;
  private @Nullable NameIndex index;

  ListNamespace(Array<Entry> entries, boolean incomplete) {
    this.entries = entries;
    this.incomplete = incomplete;
  }

  @Override
  public boolean isIncomplete() {
    return incomplete;
  }

  @Override
  public int width() {
    return entries.size();
  }

  @Override
  void addEntries(List<Entry> all) {
    for (int i = 0; i < entries.size(); i++) {
      all.add(entries.get(i));
    }
  }

  @Override
  void addMatches(NameQuery query, List<Entry> found) {
    if (index == null
        && entries.size() > SEARCHES_WITHOUT_INDEX
        && ++searches > SEARCHES_WITHOUT_INDEX) {
      index = new NameIndex(entries.map(Entry::name));
    }
    if (index == null) {
      for (int at = 0; at < entries.size(); at++) {
        addIfMatches(entries.get(at), query, found);
      }
    } else {
      for (int at = index.first(query.folded()); at >= 0; at = index.next(at)) {
        addIfMatches(entries.get(at), query, found);
      }
    }
  }

  private static void addIfMatches(Entry entry, NameQuery query, List<Entry> found) {
    if (query.matchesName(entry.name())
        && query.matchesQualifier(entry.qualifier())
        && (query.qualifierLength() > 0 || entry.hasBareName())) {
      found.add(entry);
    }
  }
}
