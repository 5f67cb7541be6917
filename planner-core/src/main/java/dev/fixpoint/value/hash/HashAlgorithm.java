package dev.fixpoint.value.hash;

/** A seeded hash of the three shapes that every SQL value is reduced to. */
public interface HashAlgorithm {
  /** 32-bit MurmurHash3, in the variant that Spark's {@code hash} uses. */
  HashAlgorithm MURMUR3 = new Murmur3();

  /** 64-bit xxHash. */
  HashAlgorithm XXHASH64 = new XxHash64();

  long hashInt(int value, long seed);

  long hashLong(long value, long seed);

  long hashBytes(byte[] bytes, long seed);
}
