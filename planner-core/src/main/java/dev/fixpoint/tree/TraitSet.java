package dev.fixpoint.tree;

import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** An immutable set of {@link Trait}s. Testing a node against one takes constant time. */
public final class TraitSet {
  public static final TraitSet NONE = new TraitSet(0);

  final long bits;

  TraitSet(long bits) {
    this.bits = bits;
  }

  public static TraitSet of(Trait trait) {
    return trait.alone;
  }

  public static TraitSet of(Trait... traits) {
    long bits = 0;
    for (Trait trait : traits) {
      bits |= trait.bit;
    }
    return new TraitSet(bits);
  }

  public boolean isEmpty() {
    return bits == 0;
  }

  public boolean contains(Trait trait) {
    return (bits & trait.bit) != 0;
  }

  public TraitSet with(Trait trait) {
    return union(trait.alone);
  }

  public TraitSet withIf(boolean condition, Trait trait) {
    return condition ? with(trait) : this;
  }

  public TraitSet union(TraitSet other) {
    long both = bits | other.bits;
    return both == bits ? this : both == other.bits ? other : new TraitSet(both);
  }

  public TraitSet intersect(TraitSet other) {
    return new TraitSet(bits & other.bits);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TraitSet that && bits == that.bits;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(bits);
  }

  @Override
  public String toString() {
    return Array.of(Trait.values()).filter(this::contains).mkString("[", ", ", "]");
  }
}
