package dev.fixpoint.cast;

import dev.fixpoint.cast.support.SpecialCoercions;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.expr.support.Conversion;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.TypePattern;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * Which casts are added without being asked for. The rules are Spark's: those of ANSI mode, or with
 * that off those that it took from Hive.
 */
public final class Coercion {
  public static final Coercion ANSI = new Coercion(true, Settings.DEFAULT);

  /**
   * Coercion switched off: a bare NULL still takes any type and a number still widens, but nothing
   * narrows and nothing changes its family, as from string to number or from date to timestamp.
   */
  public static final Coercion NONE = new Coercion(false, Settings.DEFAULT);

  private final boolean enabled;
  private final Settings settings;
  private final boolean ansiRules;
  private final CommonTypes types;
  private final SpecialCoercions special = new SpecialCases();

  private Coercion(boolean enabled, Settings settings) {
    this(enabled, settings, settings.isAnsi());
  }

  private Coercion(boolean enabled, Settings settings, boolean ansiRules) {
    this.enabled = enabled;
    this.settings = settings;
    this.ansiRules = ansiRules;
    this.types = new CommonTypes(enabled, settings.isCaseSensitive(), ansiRules);
  }

  /** Sets whether names of struct fields that differ in case are different names. */
  public Coercion withCaseSensitive(boolean sensitive) {
    return under(settings.withCaseSensitive(sensitive));
  }

  /** The rules, and the casts, of a session with these settings. */
  public Coercion under(Settings other) {
    return other == settings ? this : new Coercion(enabled, other);
  }

  public Settings settings() {
    return settings;
  }

  /**
   * The same rules for a {@code try_} function, whose operations must fail so that it gives NULL.
   */
  public Coercion checkingErrors() {
    return settings.isAnsi() ? this : new Coercion(enabled, settings.withAnsi(true), ansiRules);
  }

  /** A cast that the query does not spell out; the value itself if it has the type already. */
  public Expression cast(Expression value, DataType type) {
    return Casts.of(value, type, Cast.Mode.IMPLICIT, settings);
  }

  /** {@code CAST(value AS type)}; DATATYPE_MISMATCH if the types do not convert. */
  public Expression explicitCast(Expression value, DataType type) {
    return Casts.of(value, type, Cast.Mode.EXPLICIT, settings);
  }

  /** For the built-in functions and the analyzer; an engine cannot name the result. */
  @SuppressWarnings("exports")
  public SpecialCoercions special() {
    return special;
  }

  public boolean isEnabled() {
    return enabled;
  }

  public boolean isCaseSensitive() {
    return settings.isCaseSensitive();
  }

  /** The type of a CASE, a column of a UNION or an array that has values of both types. */
  public Option<DataType> commonType(DataType left, DataType right) {
    return Option.of(types.find(left, right, CommonTypes.Reach.STRINGS));
  }

  /** The common type of any number of types, taken from the left; void for none. */
  public Option<DataType> commonType(Iterable<? extends DataType> all) {
    if (!special.followsHive()) {
      return fold(all, CommonTypes.Reach.STRINGS);
    }
    // Strings come first, since they have a common type with types that have none with each other.
    return fold(
        Array.<DataType>ofAll(all).sortBy(type -> !isStringOrStrings(type)),
        CommonTypes.Reach.STRINGS);
  }

  private static boolean isStringOrStrings(DataType type) {
    return type.is(TypeKind.STRING)
        || (type instanceof ArrayType array && isStringOrStrings(array.element()));
  }

  private Option<DataType> comparedWithString(DataType other) {
    if (other.is(TypeKind.NULL) || other.is(TypeKind.USER)) {
      return commonType(DataTypes.STRING, other);
    }
    boolean isInterval = other instanceof IntervalType || other.is(TypeKind.CALENDAR_INTERVAL);
    return Option.when(
        !isInterval && Casts.canCast(DataTypes.STRING, other),
        other.is(TypeKind.DECIMAL) ? DataTypes.DOUBLE : other);
  }

  /**
   * The values cast to their common type, or DATATYPE_MISMATCH.
   *
   * @param what names the values in the message, like "the results of CASE"
   */
  public Array<Expression> unify(Array<Expression> values, String what) {
    Array<DataType> all = values.map(Expression::type);
    Option<DataType> common = commonType(all);
    if (common.isEmpty()) {
      throw new SqlException(
          "DATATYPE_MISMATCH", what + " have no common type: " + all.distinct().mkString(", "));
    }
    DataType type = common.get();
    return values.map(value -> cast(value, type));
  }

  /** The type that an argument has once it is passed to a parameter; none if it cannot be. */
  public Option<DataType> implicitType(DataType from, TypePattern parameter) {
    if (parameter.matches(from)) {
      return Option.some(from);
    }
    if (parameter instanceof DataType type) {
      return castsImplicitly(from, type.inQueries())
          ? Option.some(type.inQueries())
          : Option.none();
    }
    if (!(parameter instanceof TypeFamily family)) {
      return Option.none();
    }
    DataType target = family.castTarget(from);
    Option<DataType> found = target == null ? Option.none() : implicitType(from, target);
    for (int i = 0; found.isEmpty() && i < family.alternatives().size(); i++) {
      found = implicitType(from, family.alternatives().get(i));
    }
    return found;
  }

  /** An argument as a parameter takes it; none if it cannot. */
  public Option<Expression> implicitCast(Expression value, TypePattern parameter) {
    return implicitType(value.type(), parameter).map(type -> cast(value, type));
  }

  /**
   * A value as a column stores it: a CHAR is padded, and what is too long or too large fails when
   * it is evaluated. None if the types do not allow it, as for a string in an int column.
   */
  public Option<Expression> assign(Expression value, DataType column) {
    if (value.type().equals(column)) {
      return Option.some(value);
    }
    Conversion conversion = new StoreAssignment(settings).between(value.type(), column);
    if (conversion == null || !(enabled || special.widens(value.type(), column.inQueries()))) {
      return Option.none();
    }
    Routine store =
        Routine.of(
                RoutineId.builtin("store").under(storeVariant(value.type(), column.inQueries())),
                (call, environment) -> {
                  Object stored = call.argument(0).evaluate(environment);
                  return stored == null ? null : conversion.converter().convert(stored);
                })
            .withNulls(NullBehavior.PROPAGATES)
            .withCanFail(conversion.canFail());
    return Option.some(
        new Call(store, Array.of(value, Literal.of(column.name())), column.inQueries()));
  }

  private Settings storeVariant(DataType from, DataType to) {
    Settings variant = settings.variant(false, Casts.dependsOnZone(from, to));
    boolean isLenient =
        settings.storeAssignment() == Settings.StoreAssignment.LEGACY
            && LenientConversions.differ(from, to);
    return isLenient ? variant.withAnsi(false) : variant;
  }

  private boolean castsImplicitly(DataType from, DataType to) {
    if (!enabled) {
      return special.widens(from, to);
    }

    if (!ansiRules
        && from.is(TypeKind.STRING)
        && (to.is(TypeKind.BOOLEAN) || to instanceof IntervalType)) {
      return false;
    }
    if (from.is(TypeKind.STRING) && !to.is(TypeKind.USER)) {
      return !to.is(TypeKind.CALENDAR_INTERVAL)
          && !to.is(TypeKind.VARIANT)
          && Casts.canCast(from, to);
    }
    return StoreAssignment.DEFAULT.between(from, to) != null;
  }

  private Option<DataType> fold(Iterable<? extends DataType> all, CommonTypes.Reach reach) {
    DataType common = DataTypes.NULL;
    for (DataType type : all) {
      common = types.find(common, type, reach);
      if (common == null) {
        return Option.none();
      }
    }
    return Option.some(common);
  }

  private final class SpecialCases implements SpecialCoercions {
    @Override
    public boolean followsHive() {
      return enabled && !ansiRules;
    }

    @Override
    public Option<DataType> commonTypeKeepingStrings(Iterable<? extends DataType> all) {
      return fold(all, CommonTypes.Reach.NUMBERS);
    }

    @Override
    public Option<DataType> tightestCommonType(DataType left, DataType right) {
      return Option.of(types.find(left, right, CommonTypes.Reach.TIGHTEST_KEEPING_FLOAT));
    }

    @Override
    public Option<DataType> comparisonType(DataType left, DataType right) {
      if (followsHive() && left.is(TypeKind.STRING) != right.is(TypeKind.STRING)) {
        return comparedWithString(left.is(TypeKind.STRING) ? right : left);
      }
      if (!NestedConversions.isNested(left)) {
        return commonType(left, right);
      }
      return CommonTypes.haveSameShape(left, right)
          ? Option.some(left)
          : Option.of(types.find(left, right, CommonTypes.Reach.TIGHTEST));
    }

    @Override
    public boolean haveSameShape(DataType left, DataType right) {
      return CommonTypes.haveSameShape(left, right);
    }

    @Override
    public Option<DataType> commonTypeByPosition(Array<DataType> all) {
      Option<DataType> common = commonType(all);
      return common.isEmpty() && all.forAll(type -> CommonTypes.haveSameShape(all.head(), type))
          ? Option.some(all.head())
          : common;
    }

    @Override
    public boolean widens(DataType from, DataType to) {
      return to.equals(types.find(from, to, CommonTypes.Reach.NUMBERS));
    }
  }
}
