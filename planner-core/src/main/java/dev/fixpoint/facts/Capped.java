package dev.fixpoint.facts;

import java.util.ArrayList;
import java.util.List;

/** Operations on the short lists that facts are kept in. No list is changed once it is made. */
final class Capped {
  private Capped() {}

  static <T> List<T> concat(List<T> first, List<T> second) {
    if (first.isEmpty() || second.isEmpty()) {
      return first.isEmpty() ? second : first;
    }
    List<T> both = new ArrayList<>(first.size() + second.size());
    both.addAll(first);
    both.addAll(second);
    return both;
  }

  static <T> List<T> latest(List<T> elements, int count) {
    return elements.size() <= count
        ? elements
        : new ArrayList<>(elements.subList(elements.size() - count, elements.size()));
  }
}
