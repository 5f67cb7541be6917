package dev.fixpoint.testkit.generate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * The random numbers behind one plan. Each has an address that depends on where in the plan it is
 * drawn, so changing a few changes those places and leaves the rest of the plan much as it was.
 */
final class Genome {
  private static final int MAX_MUTATIONS = 4;
  private static final int NEW_CONSTANTS_PERCENT = 30;

  private final long seed;
  private final long constantsSeed;
  private final Map<Long, Long> mutations;
  private final List<Long> addressesRead = new ArrayList<>();

  Genome(long seed) {
    this(seed, 0, Map.of());
  }

  private Genome(long seed, long constantsSeed, Map<Long, Long> mutations) {
    this.seed = seed;
    this.constantsSeed = constantsSeed;
    this.mutations = mutations;
  }

  long read(long address) {
    addressesRead.add(address);
    Long mutated = mutations.get(address);
    return mutated == null ? mix(seed, address) : mutated;
  }

  /** Decides the plan's constants and nothing else; 0 until they have been varied. */
  long constantsSeed() {
    return constantsSeed;
  }

  /**
   * A genome that differs in its constants, or in a few of the numbers that were read from this
   * one.
   */
  Genome mutate(long mutationSeed) {
    SplittableRandom random = new SplittableRandom(mutationSeed);
    if (random.nextInt(100) < NEW_CONSTANTS_PERCENT) {
      return new Genome(seed, random.nextLong(), mutations);
    }
    Map<Long, Long> more = new HashMap<>(mutations);
    int count = 2 + random.nextInt(MAX_MUTATIONS + addressesRead.size() / 8);
    for (int i = 0; i < count; i++) {
      more.put(addressesRead.get(random.nextInt(addressesRead.size())), random.nextLong());
    }
    return new Genome(seed, constantsSeed, more);
  }

  static long mix(long first, long second) {
    return new SplittableRandom(first * 0x9E3779B97F4A7C15L + second).nextLong();
  }
}
