package dev.fixpoint.expr;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapValue;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A literal's type and value, as a key. Its hash is seeded anew in each process, because Java's own
 * are easy to make collide, and a set of thousands of such constants would take quadratic time.
 */
record Constant(DataType type, @Nullable Object value) {
  private static final long SEED = new SplittableRandom().nextLong();

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Constant that && type.equals(that.type) && same(value, that.value);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(hash(SEED, value));
  }

  private static boolean same(@Nullable Object left, @Nullable Object right) {
    if (left instanceof MapValue first && right instanceof MapValue second) {
      return same(first.keys(), second.keys()) && same(first.values(), second.values());
    }
    if (left instanceof List<?> first && right instanceof List<?> second) {
      boolean same = first.size() == second.size();
      for (int i = 0; same && i < first.size(); i++) {
        same = same(first.get(i), second.get(i));
      }
      return same;
    }
    return Objects.deepEquals(left, right);
  }

  private static long hash(long start, @Nullable Object value) {
    long hash = start;
    if (value instanceof String text) {
      for (int i = 0; i < text.length(); i++) {
        hash = mix(hash, text.charAt(i));
      }
      return mix(hash, text.length());
    } else if (value instanceof List<?> parts) {
      for (Object part : parts) {
        hash = hash(hash, part);
      }
      return mix(hash, parts.size());
    } else if (value instanceof MapValue map) {
      return hash(hash(hash, map.keys()), map.values());
    } else if (value instanceof byte[] bytes) {
      return hash(hash, new String(bytes, ISO_8859_1));
    } else if (value instanceof Long whole) {
      return mix(hash, whole);
    } else if (value instanceof Double real) {
      return mix(hash, Double.doubleToLongBits(real));
    } else if (value instanceof LocalDate date) {
      return mix(hash, date.toEpochDay());
    } else if (value instanceof BigDecimal
        || value instanceof Temporal
        || value instanceof CalendarInterval) {
      return hash(hash, value.toString());
    }
    return mix(hash, Objects.hashCode(value));
  }

  private static long mix(long hash, long more) {
    long mixed = (hash ^ more) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
    return mixed ^ (mixed >>> 32);
  }
}
