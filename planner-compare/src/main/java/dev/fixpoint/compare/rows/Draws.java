package dev.fixpoint.compare.rows;

import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/** Random choices that a seed repeats. */
public final class Draws {
  private final SplittableRandom random;

  public Draws(long seed) {
    this.random = new SplittableRandom(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean percent(int chance) {
    return below(100) < chance;
  }

  <T> T pick(List<T> options) {
    return options.get(below(options.size()));
  }

  <T> T pick(Array<T> options) {
    return options.get(below(options.size()));
  }

  int oneOf(int... options) {
    return options[below(options.length)];
  }

  <T> List<T> shuffled(Iterable<T> values) {
    List<T> shuffled = new ArrayList<>();
    for (T value : values) {
      shuffled.add(value);
      Collections.swap(shuffled, shuffled.size() - 1, below(shuffled.size()));
    }
    return shuffled;
  }
}
