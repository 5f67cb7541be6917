package dev.fixpoint.tree.support;

import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Operations on arrays of nodes that keep the array when no element changes. */
public final class Trees {
  private Trees() {}

  /** Like {@code Array.map}, but returns the same array if every element maps to itself. */
  public static <T> Array<T> map(Array<T> elements, Function<? super T, ? extends T> rewrite) {
    int size = elements.length();
    for (int i = 0; i < size; i++) {
      T element = elements.get(i);
      T rewritten = rewrite.apply(element);
      if (rewritten != element) {
        return mapRest(elements, i, rewritten, rewrite);
      }
    }
    return elements;
  }

  /** Like {@code Array.of}, which would copy a typed array of arguments through reflection. */
  @SuppressWarnings("unchecked")
  public static <T> Array<T> pair(T first, T second) {
    return (Array<T>) Array.of(new Object[] {first, second});
  }

  /** Appends the elements to a list, without the iterator that {@code forEach} would make. */
  public static <T> void addAll(Array<? extends T> elements, List<T> list) {
    for (int i = 0, size = elements.length(); i < size; i++) {
      list.add(elements.get(i));
    }
  }

  /** Whether two arrays hold the very same objects. */
  public static boolean same(Array<?> first, Array<?> second) {
    if (first == second) {
      return true;
    }
    if (first.length() != second.length()) {
      return false;
    }
    for (int i = 0; i < first.length(); i++) {
      if (first.get(i) != second.get(i)) {
        return false;
      }
    }
    return true;
  }

  /** Views an array as one of a subtype that the caller knows all its elements to have. */
  @SuppressWarnings("unchecked")
  public static <T> Array<T> narrow(Array<? super T> elements) {
    return (Array<T>) elements;
  }

  private static <T> Array<T> mapRest(
      Array<T> elements, int changedAt, T changed, Function<? super T, ? extends T> rewrite) {
    int size = elements.length();
    if (size == 1) {
      return Array.of(changed);
    }
    if (size == 2) {
      return changedAt == 0
          ? pair(changed, rewrite.apply(elements.get(1)))
          : pair(elements.get(0), changed);
    }
    List<T> result = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      result.add(
          i < changedAt
              ? elements.get(i)
              : i == changedAt ? changed : rewrite.apply(elements.get(i)));
    }
    return Array.ofAll(result);
  }
}
