package dev.fixpoint.value.hash;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

final class XxHash64 implements HashAlgorithm {
  private static final long PRIME_1 = 0x9E3779B185EBCA87L;
  private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
  private static final long PRIME_3 = 0x165667B19E3779F9L;
  private static final long PRIME_4 = 0x85EBCA77C2B2AE63L;
  private static final long PRIME_5 = 0x27D4EB2F165667C5L;
  private static final int STRIPE_BYTES = 32;

  @Override
  public long hashInt(int value, long seed) {
    return avalanche(absorbInt(seed + PRIME_5 + Integer.BYTES, value));
  }

  @Override
  public long hashLong(long value, long seed) {
    return avalanche(absorbLong(seed + PRIME_5 + Long.BYTES, value));
  }

  @Override
  public long hashBytes(byte[] bytes, long seed) {
    ByteBuffer input = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    long hash = bytes.length >= STRIPE_BYTES ? absorbStripes(input, seed) : seed + PRIME_5;
    hash += bytes.length;
    while (input.remaining() >= Long.BYTES) {
      hash = absorbLong(hash, input.getLong());
    }
    if (input.remaining() >= Integer.BYTES) {
      hash = absorbInt(hash, input.getInt());
    }
    while (input.hasRemaining()) {
      hash = Long.rotateLeft(hash ^ (Byte.toUnsignedLong(input.get()) * PRIME_5), 11) * PRIME_1;
    }
    return avalanche(hash);
  }

  private static long absorbStripes(ByteBuffer input, long seed) {
    long[] lanes = {seed + PRIME_1 + PRIME_2, seed + PRIME_2, seed, seed - PRIME_1};
    while (input.remaining() >= STRIPE_BYTES) {
      for (int i = 0; i < lanes.length; i++) {
        lanes[i] = round(lanes[i], input.getLong());
      }
    }
    long hash =
        Long.rotateLeft(lanes[0], 1)
            + Long.rotateLeft(lanes[1], 7)
            + Long.rotateLeft(lanes[2], 12)
            + Long.rotateLeft(lanes[3], 18);
    for (long lane : lanes) {
      hash = (hash ^ round(0, lane)) * PRIME_1 + PRIME_4;
    }
    return hash;
  }

  private static long round(long lane, long word) {
    return Long.rotateLeft(lane + word * PRIME_2, 31) * PRIME_1;
  }

  private static long absorbLong(long hash, long word) {
    return Long.rotateLeft(hash ^ round(0, word), 27) * PRIME_1 + PRIME_4;
  }

  private static long absorbInt(long hash, int word) {
    return Long.rotateLeft(hash ^ (Integer.toUnsignedLong(word) * PRIME_1), 23) * PRIME_2 + PRIME_3;
  }

  private static long avalanche(long state) {
    long hash = (state ^ (state >>> 33)) * PRIME_2;
    hash = (hash ^ (hash >>> 29)) * PRIME_3;
    return hash ^ (hash >>> 32);
  }
}
