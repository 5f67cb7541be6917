package dev.fixpoint.testkit.guide;

import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToIntFunction;

/** The samples that are worth varying, each kept for the rarest feature that it showed. */
public final class Corpus<T> {
  private static final int SAMPLES_PER_FEATURE = 6;
  private static final int RIVALS = 4;

  private static final class Feature<T> {
    final List<T> samples = new ArrayList<>();
    int seen;
    int picked;
  }

  private final Map<Object, Feature<T>> features = new HashMap<>();
  private final List<Feature<T>> withSamples = new ArrayList<>();
  private final SplittableRandom random;
  private final ToIntFunction<T> size;

  public Corpus(SplittableRandom random, ToIntFunction<T> size) {
    this.random = random;
    this.size = size;
  }

  /** Counts a sample's features, and returns how often the rarest of them was seen before. */
  public int add(T sample, Iterable<?> shown) {
    Feature<T> rarest = null;
    for (Object key : shown) {
      Feature<T> feature = features.computeIfAbsent(key, unseen -> new Feature<>());
      feature.seen++;
      rarest = rarest == null || feature.seen <= rarest.seen ? feature : rarest;
    }
    if (rarest == null) {
      return 0;
    }
    if (rarest.samples.isEmpty()) {
      withSamples.add(rarest);
    }
    if (rarest.samples.size() < SAMPLES_PER_FEATURE) {
      rarest.samples.add(sample);
    } else {
      rarest.samples.set(random.nextInt(SAMPLES_PER_FEATURE), sample);
    }
    return rarest.seen - 1;
  }

  /**
   * A sample of a feature that has seldom been seen or picked. Small samples are preferred, or each
   * generation would be larger than the last, and a mutation would seldom touch what matters.
   */
  public Option<T> pick() {
    if (withSamples.isEmpty()) {
      return Option.none();
    }
    Feature<T> best =
        Array.fill(RIVALS, () -> withSamples.get(random.nextInt(withSamples.size())))
            .minBy(
                feature ->
                    10 * feature.seen + feature.picked + size.applyAsInt(smallestOf(feature)))
            .get();
    best.picked++;
    return Option.some(
        random.nextBoolean()
            ? smallestOf(best)
            : best.samples.get(random.nextInt(best.samples.size())));
  }

  private T smallestOf(Feature<T> feature) {
    return Collections.min(feature.samples, Comparator.comparingInt(size));
  }
}
