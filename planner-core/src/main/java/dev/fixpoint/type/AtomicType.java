package dev.fixpoint.type;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** A type without parts, whose kind says all about its values. */
class AtomicType extends DataType {
  private final String name;

  AtomicType(TypeKind kind, String name) {
    super(kind);
    this.name = name;
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  @SuppressWarnings("unchecked")
  public final int compare(Object left, Object right) {
    return switch (kind()) {
      case FLOAT, DOUBLE ->
          Double.compare(((Number) left).doubleValue() + 0.0, ((Number) right).doubleValue() + 0.0);
      case STRING -> compareCodePoints((String) left, (String) right);
      case BINARY -> Arrays.compareUnsigned((byte[]) left, (byte[]) right);
      default -> ((Comparable<Object>) left).compareTo(right);
    };
  }

  @Override
  public final Object key(Object value) {
    return switch (kind()) {
      case FLOAT, DOUBLE -> ((Number) value).doubleValue() + 0.0;
      case BINARY -> ByteBuffer.wrap((byte[]) value);
      default -> value;
    };
  }

  @Override
  public final boolean isOrderable() {
    return kind() != TypeKind.CALENDAR_INTERVAL
        && kind() != TypeKind.VARIANT
        && kind() != TypeKind.UNSUPPORTED;
  }

  /** The order of the UTF-8 bytes, which differs from String's where surrogates meet U+E000 on. */
  private static int compareCodePoints(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return Integer.compare(left.length(), right.length());
  }
}
