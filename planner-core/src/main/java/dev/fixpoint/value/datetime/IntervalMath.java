package dev.fixpoint.value.datetime;

import dev.fixpoint.diagnostic.SqlException;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * Arithmetic on year-month and day-time intervals, as counts of months or microseconds. Products
 * and quotients round half away from zero.
 */
public final class IntervalMath {
  private IntervalMath() {}

  /** The value of a year-month interval. */
  public static int months(long count) {
    return Overflow.INTERVAL.checked(() -> Math.toIntExact(count));
  }

  public static long micros(int days, int hours, int minutes, BigDecimal seconds) {
    return Overflow.INTERVAL.checked(
        () ->
            Math.addExact(
                Math.multiplyExact(Micros.PER_DAY, days), timeOfDay(hours, minutes, seconds)));
  }

  public static long add(long left, long right) {
    return Overflow.INTERVAL.checked(() -> Math.addExact(left, right));
  }

  public static long subtract(long left, long right) {
    return Overflow.INTERVAL.checked(() -> Math.subtractExact(left, right));
  }

  public static int abs(int months) {
    return Overflow.NUMBER.checked(() -> Math.absExact(months));
  }

  public static long abs(long micros) {
    return Overflow.NUMBER.checked(() -> Math.absExact(micros));
  }

  public static long multiply(long interval, Number factor) {
    return Overflow.INTERVAL.checked(
        () ->
            isFloatingPoint(factor)
                ? round(interval * factor.doubleValue())
                : round(BigDecimal.valueOf(interval).multiply(exact(factor))));
  }

  public static long divide(long interval, Number divisor) {
    requireDivisor(divisor.doubleValue());
    return Overflow.INTERVAL.checked(
        () ->
            isFloatingPoint(divisor)
                ? round(interval / divisor.doubleValue())
                : round(BigDecimal.valueOf(interval).divide(exact(divisor), RoundingMode.HALF_UP)));
  }

  /** How many whole times one interval fits into another. */
  public static long quotient(long dividend, long divisor) {
    if (divisor == 0) {
      throw new SqlException("DIVIDE_BY_ZERO", "division by an interval of zero");
    }
    return Overflow.NUMBER.checked(
        () -> divisor == -1 ? Math.negateExact(dividend) : dividend / divisor);
  }

  static long timeOfDay(int hours, int minutes, BigDecimal seconds) {
    long whole = Math.addExact(hours * Micros.PER_HOUR, minutes * Micros.PER_MINUTE);
    return Math.addExact(whole, Micros.ofSeconds(seconds));
  }

  static void requireDivisor(double divisor) {
    if (divisor == 0) {
      throw new SqlException("INTERVAL_DIVIDED_BY_ZERO", "an interval is divided by zero");
    }
  }

  private static boolean isFloatingPoint(Number number) {
    return number instanceof Double || number instanceof Float;
  }

  private static BigDecimal exact(Number number) {
    return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
  }

  private static long round(double value) {
    if (!Double.isFinite(value)) {
      throw new ArithmeticException("not finite");
    }
    return round(new BigDecimal(value));
  }

  private static long round(BigDecimal value) {
    return value.setScale(0, RoundingMode.HALF_UP).longValueExact();
  }
}
