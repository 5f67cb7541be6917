package dev.fixpoint.value.hash;

import java.util.Random;

/** The xorshift generator behind {@code rand(seed)}, which gives the numbers that Spark gives. */
public final class SeededRandom extends Random {
  private static final long serialVersionUID = 1;
  private static final int SCRAMBLING_SEED = 0x3c074a61;

  private long state;

  public SeededRandom(long seed) {
    super(0);
    long low = HashAlgorithm.MURMUR3.hashLong(Long.reverseBytes(seed), SCRAMBLING_SEED);
    long high = HashAlgorithm.MURMUR3.hashLong(Long.reverseBytes(seed), low);
    state = (high << Integer.SIZE) | Integer.toUnsignedLong((int) low);
  }

  @Override
  protected int next(int bits) {
    state ^= state << 21;
    state ^= state >>> 35;
    state ^= state << 4;
    return (int) (state & ((1L << bits) - 1));
  }
}
