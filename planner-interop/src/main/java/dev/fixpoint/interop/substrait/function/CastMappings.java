package dev.fixpoint.interop.substrait.function;

import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.DATE;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.interop.substrait.message.TypeMessages;
import dev.fixpoint.interop.substrait.message.Value;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * Translates casts. Substrait has a cast but does not say how it rounds, so digits are dropped
 * before it, and it does not say how values are spelled, so only the common spellings are relied
 * on.
 */
public final class CastMappings {
  private CastMappings() {}

  public static Value translate(Cast cast, Value value, RexOperators terms) {
    if (cast.isVariant()) {
      throw TypeMessages.lacking("`" + cast.displayName() + "`, which depends on a setting,");
    }
    boolean isLenient = cast.mode() == Cast.Mode.TRY && cast.rejectsSomeValues();
    Value result =
        isLenient ? lenient(value, cast.type(), terms) : strict(value, cast.type(), terms);
    if (result == null) {
      throw TypeMessages.lacking(
          (isLenient ? "TRY_CAST" : "a cast") + " from " + value.type() + " to " + cast.type());
    }
    return result;
  }

  private static @Nullable Value lenient(Value value, DataType target, RexOperators terms) {
    return value.type().isNumeric() && target.isNumeric()
        ? withDigitsOf(target, value, terms).asOrNull(target)
        : null;
  }

  private static @Nullable Value strict(Value value, DataType target, RexOperators terms) {
    DataType source = value.type();
    if (source.equals(target) || (source.is(TypeKind.STRING) && target.is(TypeKind.STRING))) {
      return value;
    }
    if (source.isNumeric() && target.isNumeric()) {
      return withDigitsOf(target, value, terms).as(target);
    }
    return switch (source.kind()) {
      case NULL -> Value.literal(null, target);
      case BOOLEAN -> fromBoolean(value, target, terms);
      case STRING -> target.isNumeric() || target.equals(DATE) ? value.as(target) : null;
      case DATE, TIMESTAMP, TIMESTAMP_NTZ -> fromMoment(value, target, terms);
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> fromInterval(value, target);
      default -> source.isNumeric() ? fromNumber(value, target, terms) : null;
    };
  }

  /** Spark truncates to a whole number, and rounds half up to a decimal. */
  private static Value withDigitsOf(DataType target, Value value, RexOperators terms) {
    boolean hasFraction =
        value.type().isFloatingPoint()
            || (value.type() instanceof DecimalType source && source.scale() > 0);
    if (hasFraction && target.isIntegral()) {
      return terms
          .compare("lt", value, 0)
          .thenElse(Numbers.toWhole("ceil", value, terms), Numbers.toWhole("floor", value, terms));
    }
    return value.type() instanceof DecimalType from
            && target instanceof DecimalType to
            && to.scale() < from.scale()
        ? Numbers.round(value, to.scale(), terms)
        : value;
  }

  private static @Nullable Value fromBoolean(Value value, DataType target, RexOperators terms) {
    if (target.is(TypeKind.STRING)) {
      return terms.ofTruth(value, RexOperators.text("true"), RexOperators.text("false"));
    }
    return target.isNumeric()
        ? terms.ofTruth(value, RexOperators.number(1, INT), RexOperators.number(0, INT)).as(target)
        : null;
  }

  private static @Nullable Value fromNumber(Value value, DataType target, RexOperators terms) {
    if (target.equals(BOOLEAN)) {
      return terms.compare("not_equal", value, 0);
    }
    return target.is(TypeKind.STRING) && !value.type().isFloatingPoint() ? value.as(STRING) : null;
  }

  private static @Nullable Value fromMoment(Value value, DataType target, RexOperators terms) {
    return switch (target.kind()) {
      case DATE, TIMESTAMP, TIMESTAMP_NTZ -> DateMappings.convert(value, target, terms);
      case STRING -> value.type().equals(DATE) ? value.as(STRING) : null;
      default -> null;
    };
  }

  /** Substrait's intervals have no fields to choose, so only a cast that drops none is the same. */
  private static @Nullable Value fromInterval(Value value, DataType target) {
    return target.is(value.type().kind())
            && ((IntervalType) target).end().compareTo(((IntervalType) value.type()).end()) >= 0
        ? value.regardedAs(target)
        : null;
  }

  /** The cast that storing a value comes to. */
  public static Expression ofStore(Call store) {
    if (String.valueOf(store.argument(1).constantValue()).contains("char(")) {
      throw TypeMessages.lacking("storing into a CHAR or VARCHAR");
    }
    return dev.fixpoint.cast.Casts.cast(store.argument(0), store.type());
  }
}
