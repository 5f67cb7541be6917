package dev.fixpoint.interop.sql.dialect;

import dev.fixpoint.interop.sql.spelling.TypeFamilies;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TypeKind;
import java.util.function.Predicate;

/** Tests that say to which uses a spelling applies. */
final class Uses {
  static final Predicate<Use> ON_STRINGS = first(TypeKind.STRING);
  static final Predicate<Use> ON_INTEGERS = first(DataType::isIntegral);
  static final Predicate<Use> ON_DECIMALS = first(TypeKind.DECIMAL);
  static final Predicate<Use> ON_FLOATS = first(DataType::isFloatingPoint);
  static final Predicate<Use> ON_NUMBERS = first(DataType::isNumeric);
  static final Predicate<Use> ON_DATES = first(TypeKind.DATE);
  static final Predicate<Use> ON_TIMESTAMPS = first(TypeFamilies::isTimestamp);
  static final Predicate<Use> ON_INTERVALS = first(IntervalType.class::isInstance);
  static final Predicate<Use> ON_ARRAYS = first(TypeKind.ARRAY);
  static final Predicate<Use> ON_MAPS = first(TypeKind.MAP);
  static final Predicate<Use> ON_SCALARS = first(Uses::isScalar);
  static final Predicate<Use> ON_ARRAYS_OF_SCALARS =
      first(type -> type instanceof ArrayType array && isScalar(array.element()));

  private Uses() {}

  static Predicate<Use> first(Predicate<DataType> test) {
    return use -> use.size() > 0 && test.test(use.type(0));
  }

  static Predicate<Use> first(TypeKind kind) {
    return first(type -> type.is(kind));
  }

  static Predicate<Use> second(Predicate<DataType> test) {
    return use -> use.size() > 1 && test.test(use.type(1));
  }

  static Predicate<Use> giving(Predicate<DataType> test) {
    return use -> test.test(use.type());
  }

  static Predicate<Use> giving(TypeKind kind) {
    return giving(type -> type.is(kind));
  }

  static Predicate<Use> arity(int arguments) {
    return use -> use.size() == arguments;
  }

  /** The argument at a 0-based position is a constant of at least this size. */
  static Predicate<Use> atLeast(int index, int least) {
    return use -> use.isAtLeast(index, least);
  }

  static Predicate<Use> is(int index, Object constant) {
    return use -> constant.equals(use.constant(index));
  }

  static boolean areNumbers(Use use) {
    return use.arguments().forAll(each -> each.type().isNumeric());
  }

  static boolean areIntegers(Use use) {
    return use.arguments().forAll(each -> each.type().isIntegral());
  }

  /** Whether engines order and compare a type's values as Spark does. */
  static boolean isScalar(DataType type) {
    return !TypeFamilies.isNested(type)
        && !type.is(TypeKind.CALENDAR_INTERVAL)
        && !type.is(TypeKind.VARIANT)
        && !type.is(TypeKind.USER);
  }

  static int scale(DataType type) {
    return type instanceof DecimalType decimal ? decimal.scale() : 0;
  }

  /** The digits of a decimal, or the most that an integer has. */
  static int precision(DataType type) {
    return type instanceof DecimalType decimal
        ? decimal.precision()
        : Long.toString(Long.MAX_VALUE).length();
  }
}
