package dev.fixpoint.value.hash;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Differs from the reference algorithm as Spark does: each trailing byte is mixed as a word. */
final class Murmur3 implements HashAlgorithm {
  @Override
  public long hashInt(int value, long seed) {
    return finish(mix((int) seed, value), Integer.BYTES);
  }

  @Override
  public long hashLong(long value, long seed) {
    return finish(mix(mix((int) seed, (int) value), (int) (value >>> 32)), Long.BYTES);
  }

  @Override
  public long hashBytes(byte[] bytes, long seed) {
    ByteBuffer input = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int state = (int) seed;
    while (input.hasRemaining()) {
      state = mix(state, input.remaining() >= Integer.BYTES ? input.getInt() : input.get());
    }
    return finish(state, bytes.length);
  }

  private static int mix(int state, int word) {
    int scrambled = Integer.rotateLeft(word * 0xcc9e2d51, 15) * 0x1b873593;
    return Integer.rotateLeft(state ^ scrambled, 13) * 5 + 0xe6546b64;
  }

  private static int finish(int state, int length) {
    int hash = state ^ length;
    hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
    hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
    return hash ^ (hash >>> 16);
  }
}
