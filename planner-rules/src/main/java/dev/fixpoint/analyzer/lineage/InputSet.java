package dev.fixpoint.analyzer.lineage;

import dev.fixpoint.analysis.ColumnOrigin;
import dev.fixpoint.analysis.LineageInput;
import dev.fixpoint.analysis.LineageInput.Role;
import dev.fixpoint.diagnostic.SqlException;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Collects the inputs of one value, each once. */
final class InputSet {
  /**
   * Bounds the size of a statement's whole lineage. Every column can depend on every other, so it
   * can be far larger than the plan.
   */
  static final class Budget {
    private static final int MOST_CHARACTERS = 24 << 20;

    private long characters;

    private void spend(String name) {
      characters += name.length();
      if (characters > MOST_CHARACTERS) {
        throw SqlException.limitExceeded(
            "the names in the statement's lineage have over " + MOST_CHARACTERS + " characters");
      }
    }
  }

  private final Budget budget;
  private final TreeMap<String, Map<Role, LineageInput>> byPath = new TreeMap<>();
  private final List<LineageInput> sizes = new ArrayList<>();

  InputSet(Budget budget) {
    this.budget = budget;
  }

  void add(ColumnOrigin origin, ValuePart part, Role role) {
    Role played = part.isWhole() ? role : role.then(Role.TRANSFORMATION);
    LineageInput input = new LineageInput(origin, part.namesIn(origin.column().type()), played);
    if (part.endsInSize()) {
      sizes.add(input);
    } else {
      add(input);
    }
  }

  /** Adds an input of another value, which plays the given role in this one. */
  void add(LineageInput input, Role role) {
    add(new LineageInput(input.origin(), input.field(), role.then(input.role())));
  }

  private void add(LineageInput input) {
    String path = input.path();
    Map<Role, LineageInput> roles = byPath.computeIfAbsent(path, unseen -> new TreeMap<>());
    if (roles.putIfAbsent(input.role(), input) == null) {
      budget.spend(path);
    }
  }

  /** An array's size is named only if no field in it is, since any such field tells the size. */
  Array<LineageInput> sorted() {
    for (LineageInput size : sizes) {
      String inside = size.path() + ".";
      String following = byPath.ceilingKey(inside);
      if (following == null || !following.startsWith(inside)) {
        add(size);
      }
    }
    return Array.ofAll(byPath.values()).flatMap(Map::values);
  }
}
