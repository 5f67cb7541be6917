package dev.fixpoint.builtin.aggregate;

import static dev.fixpoint.cast.TypeFamily.NUMERIC;
import static dev.fixpoint.expr.AggregateRoutine.Property.IGNORES_ORDER;
import static dev.fixpoint.expr.AggregateRoutine.Property.NEVER_FAILS;
import static dev.fixpoint.expr.AggregateRoutine.Property.SKIPS_NULLS;
import static dev.fixpoint.function.AggregateFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.AggregateRoutine.Accumulator;
import dev.fixpoint.function.AggregateFunction;
import dev.fixpoint.function.Signature;
import dev.fixpoint.function.SqlFunction;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** Spread, shape, correlation and linear regression. Of a pair, y comes first and x second. */
public final class StatisticalAggregates {
  private StatisticalAggregates() {}

  public static Array<SqlFunction> functions() {
    Signature numbers = takes(NUMERIC, NUMERIC);
    return Array.of(
        single(named("var_pop"), m -> m.squares / m.count),
        single(named("var_samp", "variance"), m -> ratio(m.squares, m.count - 1)),
        single(named("stddev_pop"), m -> Math.sqrt(m.squares / m.count)),
        single(
            named("stddev_samp", "stddev", "std"),
            m -> m.count == 1 ? null : Math.sqrt(m.squares / (m.count - 1))),
        single(
            named("skewness"),
            m -> ratio(Math.sqrt(m.count) * m.cubes, Math.sqrt(m.squares * m.squares * m.squares))),
        single(
            named("kurtosis"),
            m -> m.squares == 0 ? null : m.count * m.fourthPowers / (m.squares * m.squares) - 3),
        paired("covar_pop", p -> p.products / p.x.count),
        paired("covar_samp", p -> ratio(p.products, p.x.count - 1)),
        paired("corr", Pairs::correlation),
        paired("regr_sxx", p -> p.x.squares),
        paired("regr_syy", p -> p.y.squares),
        paired("regr_sxy", p -> p.products),
        paired("regr_slope", p -> ratio(p.products, p.x.squares)),
        paired(
            "regr_intercept",
            p -> p.x.squares == 0 ? null : p.y.mean - p.products / p.x.squares * p.x.mean),
        paired("regr_r2", Pairs::determination),
        named("regr_count").overload(numbers, call -> AggregateFunctions.count(call.arguments())),
        named("regr_avgx").overload(numbers, call -> Sum.average(call, 1, false)),
        named("regr_avgy").overload(numbers, call -> Sum.average(call, 0, false)));
  }

  private interface Statistic<T> {
    /** Of at least one row. */
    @Nullable Double of(T summary);
  }

  private static SqlFunction single(AggregateFunction function, Statistic<Moments> statistic) {
    return function
        .declaring(SKIPS_NULLS, IGNORES_ORDER, NEVER_FAILS)
        .overload(
            takes(DOUBLE),
            DOUBLE,
            call ->
                new Accumulator() {
                  private final Moments moments = new Moments();

                  @Override
                  public void add(@Nullable Object[] arguments) {
                    moments.add((Double) requireNonNull(arguments[0]));
                  }

                  @Override
                  public @Nullable Object result() {
                    return moments.count == 0 ? null : statistic.of(moments);
                  }
                });
  }

  private static SqlFunction paired(String name, Statistic<Pairs> statistic) {
    return named(name)
        .declaring(SKIPS_NULLS, IGNORES_ORDER, NEVER_FAILS)
        .overload(takes(DOUBLE, DOUBLE), DOUBLE, call -> new Pairs(statistic));
  }

  private static @Nullable Double ratio(double dividend, double divisor) {
    return divisor == 0 ? null : dividend / divisor;
  }

  /** Sums of the powers of the distances from the mean, updated so that no large sums cancel. */
  private static final class Moments {
    private double count;
    private double mean;
    private double squares;
    private double cubes;
    private double fourthPowers;

    void add(double value) {
      count++;
      double distance = value - mean;
      double shift = distance / count;
      mean += shift;
      squares += distance * (distance - shift);
      cubes += distance * (distance * distance - shift * shift) - 3 * shift * squares;
      fourthPowers +=
          distance * (distance * distance * distance - shift * shift * shift)
              - 4 * shift * cubes
              - 6 * shift * shift * squares;
    }
  }

  private static final class Pairs implements Accumulator {
    private final Statistic<Pairs> statistic;
    private final Moments y = new Moments();
    private final Moments x = new Moments();

    /** The sum of the products of both distances from the means. */
    private double products;

    Pairs(Statistic<Pairs> statistic) {
      this.statistic = statistic;
    }

    @Override
    public void add(@Nullable Object[] arguments) {
      double first = (Double) requireNonNull(arguments[0]);
      double second = (Double) requireNonNull(arguments[1]);
      x.add(second);
      products += (first - y.mean) * (second - x.mean);
      y.add(first);
    }

    @Override
    public @Nullable Object result() {
      return x.count == 0 ? null : statistic.of(this);
    }

    @Nullable Double correlation() {
      return x.count < 2 || x.squares == 0 || y.squares == 0
          ? null
          : ratio(products, Math.sqrt(x.squares * y.squares));
    }

    @Nullable Double determination() {
      if (x.squares == 0) {
        return null;
      }
      double correlation = y.squares == 0 ? 1 : products / Math.sqrt(x.squares * y.squares);
      return correlation * correlation;
    }
  }
}
