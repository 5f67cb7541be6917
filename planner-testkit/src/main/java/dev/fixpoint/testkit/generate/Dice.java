package dev.fixpoint.testkit.generate;

import io.vavr.collection.Array;
import java.util.Arrays;
import java.util.function.ToIntFunction;

/** Random choices that a seed repeats. A generator takes all of its choices from here. */
public class Dice {
  private final Genome genome;
  private final long address;
  private int rolls;
  private int forks;

  Dice(Genome genome) {
    this.genome = genome;
    this.address = 1;
  }

  /**
   * Dice for one part of the parent's work; how often they roll does not affect the other parts.
   */
  Dice(Dice parent) {
    this(parent, 0);
  }

  private Dice(Dice parent, long salt) {
    this.genome = parent.genome;
    this.address = Genome.mix(parent.address + salt, --parent.forks);
  }

  /** Dice for one constant, which can be varied while the plan keeps its shape. */
  final Dice forConstant() {
    return new Dice(this, genome.constantsSeed());
  }

  final boolean hasVariedConstants() {
    return genome.constantsSeed() != 0;
  }

  /** A number from 0 up to, but not including, the bound. */
  public final int below(int bound) {
    return (int) Long.remainderUnsigned(genome.read(Genome.mix(address, ++rolls)), bound);
  }

  /** A number between two others, which are included. */
  public final int between(int least, int greatest) {
    return least + below(greatest - least + 1);
  }

  /** True in so many of a hundred rolls. */
  public final boolean percent(int chance) {
    return below(100) < chance;
  }

  public final <T> T pick(Array<T> options) {
    return options.get(below(options.size()));
  }

  @SafeVarargs
  public final <T> T oneOf(T... options) {
    return options[below(options.length)];
  }

  /** Each option with the given chance, in their order. */
  public final <T> Array<T> some(Array<T> options, int percent) {
    return options.filter(option -> percent(percent));
  }

  final <T> T weighted(Array<T> options, ToIntFunction<T> weight) {
    int[] weights = new int[options.size()];
    Arrays.setAll(weights, i -> weight.applyAsInt(options.get(i)));
    return options.get(weighted(weights));
  }

  /** A position, each as likely as its weight. */
  final int weighted(int[] weights) {
    int total = 0;
    for (int weight : weights) {
      total += weight;
    }
    int rest = below(total);
    int position = -1;
    while (rest >= 0) {
      rest -= weights[++position];
    }
    return position;
  }
}
