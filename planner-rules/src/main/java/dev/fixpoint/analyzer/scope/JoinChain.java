package dev.fixpoint.analyzer.scope;

import dev.fixpoint.name.NameIndex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The inputs of a chain of joins, from the left. A long chain indexes them by their names. */
final class JoinChain {
  private static final int MOST_WITHOUT_INDEX = 32;

  private final List<Namespace> inputs = new ArrayList<>();
  private @Nullable Index index;

  JoinChain(Namespace first) {
    inputs.add(first);
  }

  void add(Namespace input) {
    inputs.add(input);
  }

  int size() {
    return inputs.size();
  }

  Namespace get(int position) {
    return inputs.get(position);
  }

  /** Of the first so many inputs, those that may have a name, in their order. */
  List<Namespace> candidatesFor(NameQuery query, int length) {
    if (length <= MOST_WITHOUT_INDEX) {
      return length == inputs.size() ? inputs : inputs.subList(0, length);
    }
    if (index == null) {
      index = new Index();
    }
    // The first input may be a whole chain with an index of its own, so it is left out of this one.
    List<Namespace> candidates = new ArrayList<>(List.of(inputs.get(0)));
    for (int position : index.positionsFor(query)) {
      if (position < length) {
        candidates.add(inputs.get(position));
      }
    }
    return candidates;
  }

  /** The positions of the inputs that have a column's name, or a qualifier's last part. */
  private final class Index {
    private final Map<String, List<Integer>> byName = new HashMap<>();
    private final Map<String, List<Integer>> byTable = new HashMap<>();
    private int next = 1;

    List<Integer> positionsFor(NameQuery query) {
      for (; next < inputs.size(); next++) {
        for (Entry entry : inputs.get(next).entries()) {
          note(byName, entry.name());
          entry.qualifier().lastOption().forEach(table -> note(byTable, table));
        }
      }
      return query.qualifierLength() == 0
          ? byName.getOrDefault(query.folded(), List.of())
          : byTable.getOrDefault(
              NameIndex.fold(query.parts().get(query.qualifierLength() - 1)), List.of());
    }

    private void note(Map<String, List<Integer>> positions, String name) {
      List<Integer> known =
          positions.computeIfAbsent(NameIndex.fold(name), unseen -> new ArrayList<>(1));
      if (known.isEmpty() || known.get(known.size() - 1) != next) {
        known.add(next);
      }
    }
  }
}
