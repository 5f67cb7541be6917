package dev.fixpoint.interop.substrait.function;

import static dev.fixpoint.interop.substrait.message.Extension.ARITHMETIC;
import static dev.fixpoint.interop.substrait.message.Extension.ARITHMETIC_DECIMAL;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.INT;

import dev.fixpoint.interop.substrait.message.Declared;
import dev.fixpoint.interop.substrait.message.Extension;
import dev.fixpoint.interop.substrait.message.Value;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Arithmetic, rounding and mathematics. */
final class Numbers {
  private static final int LEAST_SCALE_OF_QUOTIENT = 6;

  private Numbers() {}

  static void addTo(Map<String, MappedCall.Translation> table) {
    for (String name :
        "exp sin cos tan sinh cosh tanh atan asinh radians degrees sign".split(" ", -1)) {
      table.put(name, use -> onDoubles(ARITHMETIC.function(name), use));
    }
    for (String name : List.of("sqrt", "asin", "acos", "acosh", "atan2")) {
      table.put(
          name, use -> onDoubles(ARITHMETIC.function(name).with("on_domain_error", "NAN"), use));
    }
    table.put("pow", use -> onDoubles(ARITHMETIC.function("power"), use));
    table.put("ln", use -> logarithm("ln", use));
    table.put("log", use -> logarithm("ln", use));
    table.put("log2", use -> logarithm("log2", use));
    table.put("log10", use -> logarithm("log10", use));
    table.put("isnan", Numbers::isNan);
    table.put("positive", use -> use.argument(0));
    table.put("abs", Numbers::abs);
    table.put("div", Numbers::div);
    table.put("pmod", Numbers::pmod);
    table.put("round", Numbers::round);
    table.put("ceil", use -> toWhole("ceil", use));
    table.put("floor", use -> toWhole("floor", use));
    table.put("&", use -> onIntegers("bitwise_and", use));
    table.put("|", use -> onIntegers("bitwise_or", use));
    table.put("^", use -> onIntegers("bitwise_xor", use));
    table.put("~", use -> onIntegers("bitwise_not", use));
    table.put("shiftleft", use -> shift("shift_left", use));
    table.put("shiftright", use -> shift("shift_right", use));
    table.put("shiftrightunsigned", use -> shift("shift_right_unsigned", use));
  }

  /** For decimals, Substrait derives the same type as Spark. */
  static Value arithmetic(String name, MappedCall use) {
    return use.type() instanceof DecimalType
        ? use.as(ARITHMETIC_DECIMAL.function(name).failingOnOverflow())
        : use.terms().arithmetic(name, use.argument(0), use.argument(1));
  }

  static Value divide(MappedCall use) {
    if (!(use.type() instanceof DecimalType wanted)) {
      return use.as(
          ARITHMETIC
              .function("divide")
              .with("rounding", "TIE_TO_EVEN")
              .with("on_domain_error", "NAN")
              .with("on_division_by_zero", "ERROR"));
    }
    DecimalType standard =
        standardQuotient((DecimalType) use.typeOf(0), (DecimalType) use.typeOf(1));
    // Where the standard's type would lose digits that Spark keeps, the call asks for Spark's.
    return use.terms()
        .call(
            ARITHMETIC_DECIMAL.function("divide").failingOnOverflow(),
            standard.scale() == wanted.scale() ? standard : wanted,
            use.argument(0),
            use.argument(1))
        .as(wanted);
  }

  private static DecimalType standardQuotient(DecimalType dividend, DecimalType divisor) {
    int scale = Math.max(LEAST_SCALE_OF_QUOTIENT, dividend.scale() + divisor.precision() + 1);
    int precision = dividend.precision() - dividend.scale() + divisor.precision() + scale;
    int excess = Math.max(0, precision - DecimalType.MAX_PRECISION);
    return DataTypes.decimal(precision - excess, Math.max(scale - excess, LEAST_SCALE_OF_QUOTIENT));
  }

  static @Nullable Value remainder(MappedCall use) {
    if (use.type() instanceof DecimalType) {
      return arithmetic("modulus", use);
    }
    return use.type().isIntegral() ? modulus(use.argument(0), use.argument(1), use.terms()) : null;
  }

  private static Value modulus(Value dividend, Value divisor, RexOperators terms) {
    Declared modulus =
        ARITHMETIC
            .function("modulus")
            .with("division_type", "TRUNCATE")
            .with("on_domain_error", "ERROR");
    return terms.call(modulus, dividend.type(), dividend, divisor);
  }

  private static @Nullable Value pmod(MappedCall use) {
    if (!use.type().isIntegral()) {
      return null;
    }
    RexOperators terms = use.terms();
    Value divisor = use.argument(1);
    Value rest = modulus(use.argument(0), divisor, terms);
    return terms
        .compare("lt", rest, 0)
        .thenElse(modulus(terms.arithmetic("add", rest, divisor), divisor, terms), rest);
  }

  private static @Nullable Value div(MappedCall use) {
    return use.takesOnly(BIGINT::equals)
        ? use.terms().quotient(use.argument(0), use.argument(1))
        : null;
  }

  /** The standard cannot negate a decimal. */
  static Value negate(MappedCall use) {
    if (!(use.type() instanceof DecimalType type)) {
      return use.as(signChange("negate", use.type()));
    }
    DecimalType wider =
        DataTypes.decimal(Math.min(type.precision() + 1, DecimalType.MAX_PRECISION), type.scale());
    return use.terms()
        .call(
            ARITHMETIC_DECIMAL.function("subtract"),
            wider,
            RexOperators.number(0, type),
            use.argument(0))
        .as(type);
  }

  private static @Nullable Value abs(MappedCall use) {
    if (!use.type().isNumeric()) {
      return null;
    }
    return use.as(
        use.type() instanceof DecimalType
            ? ARITHMETIC_DECIMAL.function("abs")
            : signChange("abs", use.type()));
  }

  private static Declared signChange(String name, DataType type) {
    return type.isIntegral()
        ? ARITHMETIC.function(name).failingOnOverflow()
        : ARITHMETIC.function(name);
  }

  private static @Nullable Value round(MappedCall use) {
    return use.constant(1) instanceof Integer digits
        ? round(use.argument(0), digits, use.terms()).as(use.type())
        : null;
  }

  /** Rounds half away from zero. A decimal keeps its scale, and gains a digit. */
  static Value round(Value value, int digits, RexOperators terms) {
    DataType type =
        value.type() instanceof DecimalType decimal
            ? DataTypes.decimal(
                Math.min(decimal.precision() + 1, DecimalType.MAX_PRECISION), decimal.scale())
            : value.type();
    Declared round =
        roundingOf(type).function("round").with("rounding", "TIE_AWAY_FROM_ZERO").nullable();
    return terms.call(round, type, value, RexOperators.number(digits, INT));
  }

  private static @Nullable Value toWhole(String direction, MappedCall use) {
    return use.size() == 1 ? toWhole(direction, use.argument(0), use.terms()).as(use.type()) : null;
  }

  /** {@code ceil} or {@code floor}, in the type that the standard gives them. */
  static Value toWhole(String direction, Value value, RexOperators terms) {
    if (value.type().isIntegral()) {
      return value;
    }
    DataType type =
        value.type() instanceof DecimalType decimal
            ? DataTypes.decimal(
                Math.min(decimal.precision() - decimal.scale() + 1, DecimalType.MAX_PRECISION), 0)
            : value.type();
    return terms.call(roundingOf(type).function(direction), type, value);
  }

  private static Extension roundingOf(DataType type) {
    return type instanceof DecimalType ? Extension.ROUNDING_DECIMAL : Extension.ROUNDING;
  }

  /** Spark gives NULL for zero, which is not among the standard's options. */
  private static @Nullable Value logarithm(String name, MappedCall use) {
    if (use.size() != 1) {
      return null;
    }
    Value value = use.argument(0);
    return use.terms()
        .compare("gt", value, 0)
        .thenOrNull(use.terms().call(Extension.LOGARITHMIC.function(name), DOUBLE, value));
  }

  private static @Nullable Value isNan(MappedCall use) {
    return use.takesOnly(DataType::isFloatingPoint)
        ? use.terms().isTrue(use.as(Extension.COMPARISON.function("is_nan")))
        : null;
  }

  /** Spark takes the distance modulo the width, of which the standard says nothing. */
  private static @Nullable Value shift(String name, MappedCall use) {
    int width = use.type().is(TypeKind.BIGINT) ? Long.SIZE : Integer.SIZE;
    return use.constant(1) instanceof Integer distance
        ? use.terms()
            .call(
                ARITHMETIC.function(name),
                use.type(),
                use.argument(0),
                RexOperators.number(distance & (width - 1), INT))
        : null;
  }

  private static @Nullable Value onDoubles(Declared function, MappedCall use) {
    return use.takesOnly(DOUBLE::equals) ? use.as(function) : null;
  }

  private static @Nullable Value onIntegers(String name, MappedCall use) {
    return use.takesOnly(DataType::isIntegral) ? use.as(ARITHMETIC.function(name)) : null;
  }
}
