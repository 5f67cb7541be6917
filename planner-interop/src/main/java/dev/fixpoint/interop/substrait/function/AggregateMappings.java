package dev.fixpoint.interop.substrait.function;

import static dev.fixpoint.interop.substrait.message.Extension.ARITHMETIC;
import static dev.fixpoint.interop.substrait.message.Extension.ARITHMETIC_DECIMAL;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.INT;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.interop.substrait.message.Declared;
import dev.fixpoint.interop.substrait.message.Extension;
import dev.fixpoint.interop.substrait.message.TypeMessages;
import dev.fixpoint.interop.substrait.message.Value;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** Translates the built-in aggregate functions. */
public final class AggregateMappings {
  private static final Value ONE = RexOperators.number(1, INT);

  private final AggregateCall call;
  private final Array<Value> arguments;
  private final RexOperators terms;

  private AggregateMappings(AggregateCall call, Array<Value> arguments, RexOperators terms) {
    this.call = call;
    this.arguments = arguments;
    this.terms = terms;
  }

  /**
   * It fails if the standard extensions have nothing that means the same. The filter is left out.
   */
  public static Reduction translate(
      AggregateCall call, Array<Value> arguments, RexOperators terms) {
    Reduction reduction =
        arguments.isEmpty() ? null : new AggregateMappings(call, arguments, terms).translate();
    if (reduction == null) {
      throw Scalars.lacking(call.routine().name(), call.arguments());
    }
    return reduction;
  }

  private @Nullable Reduction translate() {
    Value first = arguments.head();
    return switch (call.routine().name()) {
      case "count" -> count();
      case "count_if" -> countOf(first.thenOrNull(ONE));
      case "sum" -> sum(first);
      case "avg" -> average(first);
      case "min", "bool_and" -> extreme("min", first);
      case "max", "bool_or" -> extreme("max", first);
      case "stddev_samp" -> statistic(ARITHMETIC.function("std_dev").withKeywords("SAMPLE"));
      case "stddev_pop" -> statistic(ARITHMETIC.function("std_dev").withKeywords("POPULATION"));
      case "var_samp" -> statistic(ARITHMETIC.function("variance").withKeywords("SAMPLE"));
      case "var_pop" -> statistic(ARITHMETIC.function("variance").withKeywords("POPULATION"));
      case "corr" -> statistic(ARITHMETIC.function("corr"));
      case "any_value" -> anyValue(first);
      case "approx_count_distinct" ->
          arguments.size() == 1
              ? of(
                  Extension.AGGREGATE_APPROX.function("approx_count_distinct:any").neverNull(),
                  first,
                  BIGINT)
              : null;
      default ->
          throw TypeMessages.lacking("the aggregate function `" + call.routine().name() + "`");
    };
  }

  private Reduction of(Declared function, Value argument, DataType declared) {
    return Reduction.of(function, Array.of(argument), declared, call.type(), call.isDistinct());
  }

  private @Nullable Reduction count() {
    if (arguments.size() == 1) {
      return countOf(arguments.head());
    }
    return call.isDistinct() ? null : countOf(terms.unlessNull(arguments, ONE));
  }

  private Reduction countOf(Value value) {
    return of(Extension.AGGREGATE_GENERIC.function("count:any").neverNull(), value, BIGINT);
  }

  /** The argument gets the type of the sum, since Isthmus adds up in the argument's. */
  private @Nullable Reduction sum(Value value) {
    if (value.type() instanceof DecimalType type) {
      return onDecimals("sum", value, type);
    }
    return value.type().isNumeric()
        ? of(
            ARITHMETIC.function("sum").failingOnOverflow().nullable(),
            value.as(call.type()),
            call.type())
        : null;
  }

  /** The standard's average has the scale of its argument, so that gets the scale of Spark's. */
  private @Nullable Reduction average(Value value) {
    if (call.type() instanceof DecimalType type) {
      return onDecimals("avg", value, type);
    }
    boolean mergesValues = call.isDistinct() && value.type().equals(BIGINT);
    return value.type().isNumeric() && !mergesValues
        ? of(ARITHMETIC.function("avg").nullable(), value.as(DOUBLE), DOUBLE)
        : null;
  }

  private Reduction onDecimals(String name, Value value, DecimalType type) {
    DecimalType declared = DataTypes.decimal(DecimalType.MAX_PRECISION, type.scale());
    return of(
        ARITHMETIC_DECIMAL.function(name).failingOnOverflow().nullable(),
        value.as(declared),
        declared);
  }

  private @Nullable Reduction extreme(String name, Value value) {
    return switch (value.type().kind()) {
      case TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, NULL ->
          of(ARITHMETIC.function(name).nullable(), value, value.type());
      case DECIMAL -> of(ARITHMETIC_DECIMAL.function(name).nullable(), value, value.type());
      case DATE, TIMESTAMP, TIMESTAMP_NTZ, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL ->
          of(Extension.DATETIME.function(name).nullable(), value, value.type());
      // More consumers have min and max than bool_and and bool_or.
      case BOOLEAN ->
          new Reduction(
              of(
                      ARITHMETIC.function(name).nullable(),
                      terms.ofTruth(value, ONE, RexOperators.number(0, INT)),
                      INT)
                  .invocation(),
              result -> terms.compare("equal", result, 1));
      default -> null;
    };
  }

  private @Nullable Reduction statistic(Declared function) {
    return arguments.forAll(argument -> argument.type().equals(DOUBLE))
        ? Reduction.of(function.nullable(), arguments, DOUBLE, DOUBLE, call.isDistinct())
        : null;
  }

  private Reduction anyValue(Value value) {
    String ignoresNulls = call.arguments().tail().exists(Expression::isTrue) ? "TRUE" : "FALSE";
    Declared anyValue =
        Extension.AGGREGATE_GENERIC.function("any_value:any").with("ignore_nulls", ignoresNulls);
    return of(anyValue.nullable(), value, value.type());
  }
}
