package dev.fixpoint.builtin.aggregate;

import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.cast.TypeFamily.INTEGRAL;
import static dev.fixpoint.cast.TypeFamily.exactly;
import static dev.fixpoint.cast.TypeFamily.oneOf;
import static dev.fixpoint.expr.AggregateRoutine.Property.IGNORES_ORDER;
import static dev.fixpoint.expr.AggregateRoutine.Property.NEVER_FAILS;
import static dev.fixpoint.expr.AggregateRoutine.Property.NOT_NULL_ON_VALUES;
import static dev.fixpoint.expr.AggregateRoutine.Property.SKIPS_NULLS;
import static dev.fixpoint.function.AggregateFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.DATE;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.TIMESTAMP;
import static dev.fixpoint.type.DataTypes.TIMESTAMP_NTZ;
import static java.util.Objects.requireNonNull;

import dev.fixpoint.builtin.support.Elements;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine.Property;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.function.AggregateFunction;
import dev.fixpoint.function.CallContext;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.StructField;
import io.vavr.collection.Array;
import java.util.List;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Percentiles, modes and histograms. The key of a WITHIN GROUP clause becomes the first argument,
 * and a descending order the suffix {@code _desc} of the name.
 */
public final class DistributionAggregates {
  private static final ArrayType DOUBLES = new ArrayType(DOUBLE);
  private static final TypeFamily FRACTIONS = oneOf(DOUBLE, DOUBLES);
  private static final TypeFamily MEASURABLE =
      oneOf(Sum.OPERAND, exactly(DATE), exactly(TIMESTAMP), exactly(TIMESTAMP_NTZ));
  private static final int DEFAULT_ACCURACY = 10_000;
  private static final Array<Property> OF_FREQUENCIES =
      Array.of(SKIPS_NULLS, IGNORES_ORDER, NEVER_FAILS);

  private static final Array<Property> OF_PARTITION =
      OF_FREQUENCIES.append(Property.NEEDS_WHOLE_PARTITION);

  private DistributionAggregates() {}

  public static Array<SqlFunction> functions() {
    return Array.of(
        named("median")
            .overload(
                takes(Sum.OPERAND),
                call ->
                    percentile(
                        "median",
                        call.arguments(),
                        0.5,
                        false,
                        Distribution::interpolated,
                        OF_PARTITION)),
        named("percentile")
            .overload(
                takes(Sum.OPERAND, FRACTIONS).optional(INTEGRAL),
                call ->
                    percentile(
                        "percentile",
                        call.arguments(),
                        fractions(call, 1),
                        false,
                        Distribution::interpolated,
                        OF_FREQUENCIES)),
        inverseDistribution("percentile_cont", Distribution::interpolated),
        inverseDistribution(
            "percentile_disc", (values, fraction) -> ((Number) values.at(fraction)).doubleValue()),
        named("percentile_approx", "approx_percentile")
            .overload(
                takes(MEASURABLE, FRACTIONS).optional(INTEGRAL, Literal.of(DEFAULT_ACCURACY)),
                DistributionAggregates::approximatePercentile),
        named("mode")
            .takingWithinGroup()
            .overload(
                takes(), call -> mode(orderedKey(call).key(), !orderedKey(call).isAscending()))
            .overload(
                takes(ANY).optional(ANY, Literal.FALSE), DistributionAggregates::modeOfArgument),
        named("histogram_numeric")
            .overload(takes(MEASURABLE, INT), DistributionAggregates::histogram));
  }

  private interface Quantile {
    double of(Distribution values, double fraction);
  }

  private static SqlFunction inverseDistribution(String name, Quantile quantile) {
    return named(name)
        .takingWithinGroup()
        .overload(
            takes(FRACTIONS),
            call -> {
              SortOrder order = orderedKey(call);
              Expression key = call.withArguments(Array.of(order.key())).coerced(0, Sum.OPERAND);
              return ordered(name, call.arguments().prepend(key), order.isAscending(), quantile);
            });
  }

  private static Expression ordered(
      String name, Array<Expression> keyAndFractions, boolean ascending, Quantile quantile) {
    Object fractions = fractions(CallSite.of(name, keyAndFractions, CallContext.DEFAULT), 1);
    return percentile(
            ascending ? name : name + "_desc",
            keyAndFractions,
            fractions,
            !ascending,
            quantile,
            OF_PARTITION)
        .withRebinder(others -> ordered(name, others, ascending, quantile));
  }

  /** The arguments are the value, perhaps the fractions, and perhaps how often the value counts. */
  private static AggregateCall percentile(
      String name,
      Array<Expression> arguments,
      Object fractions,
      boolean descending,
      Quantile quantile,
      Array<Property> properties) {
    DataType operand = arguments.head().type();
    DataType type = Sum.interpolatedType(operand);
    boolean weighted = arguments.size() > 2;

    Gathering.Summary summary =
        rows -> {
          Distribution values = new Distribution(operand, descending);
          rows.forEach(
              row ->
                  values.add(
                      requireNonNull(row.get(0)),
                      weighted ? ((Number) requireNonNull(row.get(2))).longValue() : 1));
          return forEach(
              fractions,
              values,
              fraction -> Distribution.valueAt(quantile.of(values, fraction), type));
        };
    return AggregateFunction.call(
        RoutineId.builtin(name),
        arguments,
        fractions instanceof List ? new ArrayType(type) : type,
        Gathering.into(summary),
        weighted ? properties.remove(NEVER_FAILS) : properties);
  }

  /** The exact value, which is within any allowed error. */
  private static Expression approximatePercentile(CallSite call) {
    Object fractions = fractions(call, 1);
    long accuracy = ((Number) call.nonNullConstant(2)).longValue();
    if (accuracy < 1 || accuracy > Integer.MAX_VALUE) {
      throw call.mismatch("the accuracy must be a positive int");
    }
    DataType type = call.type(0);
    Gathering.Summary summary =
        rows -> {
          Distribution values = Distribution.of(Gathering.column(rows, 0), type, false);
          return forEach(fractions, values, values::at);
        };
    return AggregateFunction.call(
        RoutineId.builtin("percentile_approx"),
        call.arguments(),
        fractions instanceof List ? new ArrayType(type) : type,
        Gathering.into(summary),
        OF_FREQUENCIES);
  }

  /** The result for one fraction, or the list of those for several. A NULL among them means 0. */
  private static @Nullable Object forEach(
      Object fractions, Distribution values, DoubleFunction<Object> result) {
    if (values.isEmpty() || fractions.equals(List.of())) {
      return null;
    }
    return fractions instanceof List<?> several
        ? Elements.map(several, fraction -> result.apply(fraction == null ? 0 : (Double) fraction))
        : result.apply((Double) fractions);
  }

  private static Object fractions(CallSite call, int index) {
    Object fractions = call.nonNullConstant(index);
    for (Object each : fractions instanceof List<?> several ? several : List.of(fractions)) {
      if (each instanceof Double fraction && !(fraction >= 0 && fraction <= 1)) {
        throw call.mismatch("a percentage must be between 0 and 1, not " + fraction);
      }
    }
    return fractions;
  }

  private static Expression modeOfArgument(CallSite call) {
    requireOrderings(call, 0);
    if (!call.argument(1).isFoldable()) {
      throw new SqlException(
          "NON_FOLDABLE_ARGUMENT", "the second argument of `mode` must be a constant");
    }
    if (!(call.nonNullConstant(1) instanceof Boolean)) {
      throw new SqlException(
          "UNEXPECTED_INPUT_TYPE", "the second argument of `mode` must be a boolean");
    }
    return mode(call.argument(0), false);
  }

  private static Expression mode(Expression value, boolean descending) {
    return AggregateFunction.call(
        RoutineId.builtin(descending ? "mode_desc" : "mode"),
        Array.of(value),
        value.type(),
        Gathering.nonEmptyInto(
            rows ->
                Distribution.of(Gathering.column(rows, 0), value.type(), descending)
                    .mostFrequent()),
        OF_FREQUENCIES.append(NOT_NULL_ON_VALUES));
  }

  private static Expression histogram(CallSite call) {
    int bins = (Integer) call.nonNullConstant(1);
    if (bins < 2) {
      throw call.mismatch("a histogram has at least 2 bins");
    }
    DataType type = call.type(0);
    return AggregateFunction.call(
        RoutineId.builtin(call.name()),
        call.arguments(),
        new ArrayType(DataTypes.struct(new StructField("x", type), new StructField("y", DOUBLE))),
        bound -> new Histogram(type, bins),
        Array.of(SKIPS_NULLS, NOT_NULL_ON_VALUES));
  }

  private static SortOrder orderedKey(CallSite call) {
    requireOrderings(call, 1);
    return call.modifiers().withinGroup().head();
  }

  private static void requireOrderings(CallSite call, int count) {
    if (call.modifiers().isDistinct()) {
      throw new SqlException(
          "INVALID_WITHIN_GROUP_EXPRESSION", "`" + call.name() + "` does not take DISTINCT");
    }
    if (call.modifiers().withinGroup().size() != count) {
      throw new SqlException(
          "INVALID_WITHIN_GROUP_EXPRESSION",
          call
              + (count == 0
                  ? " takes no WITHIN GROUP"
                  : " needs WITHIN GROUP (ORDER BY ...) with one key"));
    }
  }
}
