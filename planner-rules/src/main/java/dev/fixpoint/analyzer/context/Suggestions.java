package dev.fixpoint.analyzer.context;

import dev.fixpoint.name.Misspellings;
import dev.fixpoint.name.NameIndex;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** Ranks the names that a misspelled one may have meant. */
public final class Suggestions {
  private static final int MOST = 3;
  private static final int SHORTEST_FRAGMENT = 3;

  private Suggestions() {}

  /**
   * The candidates whose names are a few slips from the written one, then those that contain it.
   */
  public static <T> Array<T> closest(
      String written, Array<T> candidates, Function<T, String> nameOf, Predicate<T> mayReveal) {
    Map<String, List<T>> byName = new LinkedHashMap<>();
    candidates.forEach(
        candidate ->
            byName
                .computeIfAbsent(nameOf.apply(candidate), name -> new ArrayList<>())
                .add(candidate));
    String fragment = NameIndex.fold(written);
    Array<String> containing =
        Array.ofAll(byName.keySet())
            .filter(
                name ->
                    fragment.length() >= SHORTEST_FRAGMENT
                        && NameIndex.fold(name).contains(fragment))
            .sortBy(String::length);
    Array<String> ranked =
        Misspellings.closest(written, byName.keySet()).appendAll(containing).distinct();
    return Array.ofAll(
        ranked
            .toJavaStream()
            .flatMap(name -> byName.getOrDefault(name, List.of()).stream())
            .filter(mayReveal)
            .limit(MOST));
  }
}
