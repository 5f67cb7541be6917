package dev.fixpoint.builtin.aggregate;

import static dev.fixpoint.cast.TypeFamily.DAY_TIME_INTERVAL;
import static dev.fixpoint.cast.TypeFamily.NUMERIC;
import static dev.fixpoint.cast.TypeFamily.YEAR_MONTH_INTERVAL;
import static dev.fixpoint.cast.TypeFamily.oneOf;
import static dev.fixpoint.expr.AggregateRoutine.Property.IGNORES_ORDER;
import static dev.fixpoint.expr.AggregateRoutine.Property.NEVER_FAILS;
import static dev.fixpoint.expr.AggregateRoutine.Property.SKIPS_NULLS;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.INT;
import static java.util.Objects.requireNonNull;

import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateRoutine.Accumulator;
import dev.fixpoint.expr.AggregateRoutine.Property;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.function.AggregateFunction;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.number.Decimals;
import dev.fixpoint.value.number.Integers;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * The sum or the average of one argument. Exact types are added exactly, so whether the result
 * overflows does not depend on the order of the rows.
 */
final class Sum implements Accumulator {
  static final TypeFamily OPERAND = oneOf(NUMERIC, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL);

  private static final int EXTRA_DIGITS_OF_SUM = 10;
  private static final int EXTRA_DIGITS_OF_AVERAGE = 4;

  /** What becomes of a result that its type cannot hold. */
  private enum Overflow {
    FAILS,
    GIVES_NULL,
    WRAPS
  }

  private final int position;
  private final DataType sumType;
  private final @Nullable DataType averageType;
  private final Overflow overflow;
  private BigDecimal exact = BigDecimal.ZERO;
  private double approximate;
  private long count;

  private Sum(int position, DataType sumType, @Nullable DataType averageType, Overflow overflow) {
    this.position = position;
    this.sumType = sumType;
    this.averageType = averageType;
    this.overflow = overflow;
  }

  static Expression total(CallSite call, boolean isTry) {
    return bind(call, 0, sumType(call.type(0)), null, isTry);
  }

  static Expression average(CallSite call, int position, boolean isTry) {
    DataType operand = call.type(position);
    DataType type = averageType(operand);
    return bind(call, position, type.isFloatingPoint() ? DOUBLE : sumType(operand), type, isTry);
  }

  private static Expression bind(
      CallSite call,
      int position,
      DataType sumType,
      @Nullable DataType averageType,
      boolean isTry) {
    DataType type = averageType == null ? sumType : averageType;
    Settings variant =
        call.settings().variant(!isTry && type.isNumeric() && !type.isFloatingPoint(), false);
    Overflow lenient = type.isIntegral() ? Overflow.WRAPS : Overflow.GIVES_NULL;
    Overflow overflow = isTry ? Overflow.GIVES_NULL : variant.isAnsi() ? Overflow.FAILS : lenient;
    return AggregateFunction.call(
        RoutineId.builtin(call.name().equals("mean") ? "avg" : call.name()).under(variant),
        call.arguments(),
        type,
        bound -> new Sum(position, sumType, averageType, overflow),
        properties(type, overflow));
  }

  /** The type of a value between two others: an interval with all its fields, or else a double. */
  static DataType interpolatedType(DataType operand) {
    return switch (operand.kind()) {
      case YEAR_MONTH_INTERVAL -> IntervalType.YEAR_TO_MONTH;
      case DAY_TIME_INTERVAL -> IntervalType.DAY_TO_SECOND;
      default -> DOUBLE;
    };
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    Number value = (Number) requireNonNull(arguments[position]);
    count++;
    if (sumType.isFloatingPoint()) {
      approximate += value.doubleValue();
    } else {
      exact = exact.add(Decimals.valueOf(value));
    }
  }

  @Override
  public @Nullable Object result() {
    if (count == 0) {
      return null;
    }
    if (sumType.isFloatingPoint()) {
      return averageType == null ? approximate : approximate / count;
    }
    Object sum =
        fit(
            exact,
            sumType,
            sumType.isNumeric() ? "ARITHMETIC_OVERFLOW" : "INTERVAL_ARITHMETIC_OVERFLOW");
    if (sum == null || averageType == null) {
      return sum;
    }
    int scale = averageType instanceof DecimalType decimal ? decimal.scale() : 0;
    return fit(
        exact.divide(BigDecimal.valueOf(count), scale, RoundingMode.HALF_UP),
        averageType,
        "NUMERIC_VALUE_OUT_OF_RANGE");
  }

  private @Nullable Object fit(BigDecimal value, DataType type, String errorClass) {
    Object fitted;
    if (type instanceof DecimalType decimal) {
      fitted = Decimals.fitOrNull(value, decimal);
    } else {
      DataType storage = type.is(TypeKind.YEAR_MONTH_INTERVAL) ? INT : BIGINT;
      fitted =
          overflow == Overflow.WRAPS || Integers.fits(value, storage)
              ? Integers.narrow(value.longValue(), storage)
              : null;
    }
    if (fitted == null && overflow == Overflow.FAILS) {
      throw new SqlException(
          errorClass,
          value + " does not fit in " + type + "; try_sum and try_avg give NULL instead");
    }
    return fitted;
  }

  private static DataType sumType(DataType operand) {
    if (operand instanceof DecimalType decimal) {
      return Decimals.bounded(decimal.precision() + EXTRA_DIGITS_OF_SUM, decimal.scale());
    }
    return operand.isIntegral() ? BIGINT : operand.isFloatingPoint() ? DOUBLE : operand;
  }

  private static DataType averageType(DataType operand) {
    return operand instanceof DecimalType decimal
        ? Decimals.bounded(
            decimal.precision() + EXTRA_DIGITS_OF_AVERAGE,
            decimal.scale() + EXTRA_DIGITS_OF_AVERAGE)
        : interpolatedType(operand);
  }

  private static Array<Property> properties(DataType result, Overflow overflow) {
    if (result.isFloatingPoint() || overflow == Overflow.WRAPS) {
      return AggregateFunctions.OF_VALUES.append(NEVER_FAILS);
    }
    return overflow == Overflow.GIVES_NULL
        ? Array.of(SKIPS_NULLS, IGNORES_ORDER, NEVER_FAILS)
        : AggregateFunctions.OF_VALUES;
  }
}
