package dev.fixpoint.interop.substrait.message;

import com.google.protobuf.MessageLite;
import dev.fixpoint.diagnostic.SqlException;

/**
 * Bounds the bytes of messages. Some translations repeat an argument, so nesting them doubles the
 * size at each level, while the messages share their parts and take little heap.
 */
final class Sizes {
  private static final int MAX_BYTES = 16 << 20;

  private Sizes() {}

  /** The sum is a long, because that of protobuf could wrap around. */
  static void requireFit(Iterable<? extends MessageLite> messages) {
    long bytes = 0;
    for (MessageLite message : messages) {
      bytes += Integer.toUnsignedLong(message.getSerializedSize());
    }
    if (bytes > MAX_BYTES) {
      throw SqlException.limitExceeded("the plan takes more than 16 MB in Substrait");
    }
  }
}
