package dev.fixpoint.builtin.aggregate;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.value.datetime.Micros;
import dev.fixpoint.value.number.Decimals;
import dev.fixpoint.value.number.Integers;
import dev.fixpoint.value.number.Zeros;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How often each value occurs, in the order of the values. */
final class Distribution {
  private final TreeMap<Object, Long> frequencies;
  private long size;

  Distribution(DataType type, boolean descending) {
    Comparator<Object> ascending = type::compare;
    this.frequencies = new TreeMap<>(descending ? ascending.reversed() : ascending);
  }

  static Distribution of(List<@Nullable Object> values, DataType type, boolean descending) {
    Distribution distribution = new Distribution(type, descending);
    values.forEach(value -> distribution.add(requireNonNull(value), 1));
    return distribution;
  }

  /** Where a number, an interval, a date or a timestamp lies on the number line. */
  static double positionOf(Object value) {
    if (value instanceof LocalDate date) {
      return (double) date.toEpochDay();
    } else if (value instanceof Instant instant) {
      return (double) Micros.of(instant);
    } else if (value instanceof LocalDateTime local) {
      return (double) Micros.of(local);
    }
    return ((Number) value).doubleValue();
  }

  /** The value at a position; for a type of whole steps, the next one towards zero. */
  static Object valueAt(double position, DataType type) {
    return switch (type.kind()) {
      case DOUBLE -> position;
      case FLOAT -> (float) position;
      case DECIMAL -> Decimals.fit(BigDecimal.valueOf(position), (DecimalType) type);
      case DATE -> LocalDate.ofEpochDay((long) position);
      case TIMESTAMP -> Micros.toInstant((long) position);
      case TIMESTAMP_NTZ -> Micros.toLocal((long) position);
      case YEAR_MONTH_INTERVAL -> (int) position;
      case DAY_TIME_INTERVAL -> (long) position;
      default -> Integers.narrow((long) position, type);
    };
  }

  void add(Object value, long frequency) {
    if (frequency < 0) {
      throw new SqlException(
          "NEGATIVE_VALUES_IN_FREQUENCY_EXPRESSION",
          "a value cannot occur " + frequency + " times");
    }
    if (frequency > Long.MAX_VALUE - size) {
      throw new SqlException(
          "ARITHMETIC_OVERFLOW", "the sum of the frequencies does not fit in bigint");
    }
    if (frequency > 0) {
      frequencies.merge(Zeros.unsigned(value), frequency, Long::sum);
      size += frequency;
    }
  }

  boolean isEmpty() {
    return size == 0;
  }

  /** The first value that, with those before it, makes up the fraction of all. */
  Object at(double fraction) {
    return atRank((long) Math.ceil(size * fraction) - 1);
  }

  /** The point at a fraction of the way from the first value to the last, linear between two. */
  double interpolated(double fraction) {
    double rank = (size - 1) * fraction;
    double lower = positionOf(atRank((long) Math.floor(rank)));
    double upper = positionOf(atRank((long) Math.ceil(rank)));
    return lower == upper
        ? lower
        : (Math.ceil(rank) - rank) * lower + (rank - Math.floor(rank)) * upper;
  }

  /** Of those that tie, the first. */
  Object mostFrequent() {
    return frequencies.entrySet().stream()
        .reduce((best, entry) -> entry.getValue() > best.getValue() ? entry : best)
        .orElseThrow()
        .getKey();
  }

  private Object atRank(long rank) {
    long passed = 0;
    for (Map.Entry<Object, Long> entry : frequencies.entrySet()) {
      passed += entry.getValue();
      if (passed > rank) {
        return entry.getKey();
      }
    }
    return frequencies.lastKey();
  }
}
