package dev.fixpoint.cast;

import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.FLOAT;
import static dev.fixpoint.type.DataTypes.STRING;
import static dev.fixpoint.type.DataTypes.TIMESTAMP;
import static dev.fixpoint.type.DataTypes.TIMESTAMP_NTZ;

import dev.fixpoint.expr.support.Conversion;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TimeType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.UserType;
import dev.fixpoint.value.number.Decimals;
import dev.fixpoint.value.number.Integers;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the type that values of two types are brought to. Methods give null if there is none. */
final class CommonTypes {
  /** How far the search goes. */
  enum Reach {
    /** Only to a type that is wider in an obvious way. */
    TIGHTEST,
    /** The same, but an integer beside a float stays a float. */
    TIGHTEST_KEEPING_FLOAT,
    /** Also to a new decimal type, or from a decimal to double. */
    NUMBERS,
    /** Also from a string to the type on the other side; with ANSI mode off, the reverse. */
    STRINGS;

    boolean isTightest() {
      return this == TIGHTEST || this == TIGHTEST_KEEPING_FLOAT;
    }
  }

  private final boolean acrossFamilies;
  private final boolean caseSensitive;
  private final boolean ansi;

  CommonTypes(boolean acrossFamilies, boolean caseSensitive, boolean ansi) {
    this.ansi = ansi;
    this.acrossFamilies = acrossFamilies;
    this.caseSensitive = caseSensitive;
  }

  @Nullable DataType find(DataType left, DataType right, Reach reach) {
    if (left.equals(right) || right.is(TypeKind.NULL) || left.is(TypeKind.ERROR)) {
      return left;
    }
    if (left.is(TypeKind.NULL) || right.is(TypeKind.ERROR)) {
      return right;
    }
    if (left.isNumeric() && right.isNumeric()) {
      return numbers(left, right, reach);
    }
    if (left.kind() == right.kind() && !left.is(TypeKind.USER)) {
      return ofOneKind(left, right, reach);
    }
    return acrossFamilies ? ofTwoFamilies(left, right, reach) : null;
  }

  private @Nullable DataType numbers(DataType left, DataType right, Reach reach) {
    boolean decimal = left.is(TypeKind.DECIMAL) || right.is(TypeKind.DECIMAL);
    if (left.isFloatingPoint() || right.isFloatingPoint()) {
      if (decimal) {
        return reach.isTightest() ? null : DOUBLE;
      }
      boolean hasDouble = left.is(TypeKind.DOUBLE) || right.is(TypeKind.DOUBLE);
      return (reach == Reach.TIGHTEST_KEEPING_FLOAT || !ansi) && !hasDouble ? FLOAT : DOUBLE;
    }
    if (!decimal) {
      return Integers.bits(left) > Integers.bits(right) ? left : right;
    }
    DecimalType wider = Decimals.wider(Decimals.typeFor(left), Decimals.typeFor(right));
    boolean obvious =
        (left.isIntegral() && wider.equals(right)) || (right.isIntegral() && wider.equals(left));
    return obvious || !reach.isTightest() ? wider : null;
  }

  private @Nullable DataType ofOneKind(DataType left, DataType right, Reach reach) {
    if (DeepStack.isNeededFor(left.depth())) {
      return DeepStack.call(() -> ofOneKind(left, right, reach));
    }
    return switch (left.kind()) {
      case STRING -> STRING;
      case TIME -> ((TimeType) left).precision() > ((TimeType) right).precision() ? left : right;
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL ->
          intervals((IntervalType) left, (IntervalType) right);
      case ARRAY -> arrays((ArrayType) left, (ArrayType) right, reach);
      case MAP -> maps((MapType) left, (MapType) right, reach);
      case STRUCT -> structs((StructType) left, (StructType) right, reach);
      default -> null;
    };
  }

  private @Nullable DataType ofTwoFamilies(DataType left, DataType right, Reach reach) {
    if (left.is(TypeKind.USER) || right.is(TypeKind.USER)) {
      return isImplicitUserCast(left, right)
          ? right
          : isImplicitUserCast(right, left) ? left : null;
    }
    if (TemporalConversions.isDateOrTimestamp(left)
        && TemporalConversions.isDateOrTimestamp(right)) {
      return left.is(TypeKind.TIMESTAMP) || right.is(TypeKind.TIMESTAMP)
          ? TIMESTAMP
          : TIMESTAMP_NTZ;
    }
    if (reach != Reach.STRINGS) {
      return null;
    }
    return left.is(TypeKind.STRING)
        ? withString(right)
        : right.is(TypeKind.STRING) ? withString(left) : null;
  }

  static boolean isImplicitUserCast(DataType from, DataType to) {
    UserType.UserCast cast = Conversions.userCast(from, to);
    return cast != null && cast.isImplicit();
  }

  private @Nullable DataType withString(DataType other) {
    if (!ansi) {
      return other.isNumeric()
              || other instanceof IntervalType
              || other.is(TypeKind.TIME)
              || TemporalConversions.isDateOrTimestamp(other)
          ? STRING
          : null;
    }
    return switch (other.kind()) {
      case TINYINT, SMALLINT, INT, BIGINT -> BIGINT;
      case FLOAT, DOUBLE, DECIMAL -> DOUBLE;
      case BOOLEAN, BINARY, DATE, TIME, TIMESTAMP, TIMESTAMP_NTZ, VARIANT -> other;
      default -> null;
    };
  }

  private static DataType intervals(IntervalType left, IntervalType right) {
    return new IntervalType(
        left.start().compareTo(right.start()) < 0 ? left.start() : right.start(),
        left.end().compareTo(right.end()) > 0 ? left.end() : right.end());
  }

  private @Nullable DataType arrays(ArrayType left, ArrayType right, Reach reach) {
    DataType element = find(left.element(), right.element(), reach);
    return element == null ? null : new ArrayType(element);
  }

  private @Nullable DataType maps(MapType left, MapType right, Reach reach) {
    DataType key = find(left.keyType(), right.keyType(), reach);
    DataType value = find(left.valueType(), right.valueType(), reach);
    if (key == null
        || value == null
        || Conversions.DEFAULT.infallible(left.keyType(), key) == null
        || Conversions.DEFAULT.infallible(right.keyType(), key) == null) {
      return null;
    }
    return new MapType(key, value);
  }

  private @Nullable DataType structs(StructType left, StructType right, Reach reach) {
    if (left.fields().size() != right.fields().size()) {
      return null;
    }
    List<StructField> fields = new ArrayList<>();
    for (int i = 0; i < left.fields().size(); i++) {
      StructField first = left.fields().get(i);
      StructField second = right.fields().get(i);
      DataType type = find(first.type(), second.type(), reach);
      if (type == null
          || !(caseSensitive
              ? first.name().equals(second.name())
              : first.name().equalsIgnoreCase(second.name()))) {
        return null;
      }
      fields.add(new StructField(first.name(), type));
    }
    return new StructType(Array.ofAll(fields));
  }

  /** Whether two types differ at most in the names of struct fields. */
  static boolean haveSameShape(DataType left, DataType right) {
    return sameShape(left, right) != null;
  }

  private static @Nullable Conversion sameShape(DataType left, DataType right) {
    return left.equals(right)
        ? Conversions.IDENTITY
        : NestedConversions.between(left, right, CommonTypes::sameShape, CommonTypes::sameShape);
  }
}
