package dev.fixpoint.expr;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.support.Conversion;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A value as another type. NULL stays NULL. */
@SuppressWarnings("exports") // An engine makes a cast with Casts, which checks the types.
public final class Cast extends Expression {
  /** Why a cast is there, and what it does with a value that does not fit. */
  public enum Mode {
    /** Written as CAST. */
    EXPLICIT,
    /** Added by coercion; it means the same as an explicit cast. */
    IMPLICIT,
    /** Written as TRY_CAST: NULL instead of an error. */
    TRY
  }

  private final DataType type;
  private final Mode mode;
  private final Conversion conversion;
  private final Settings settings;

  /** Internal, and checks nothing. {@code Casts.cast} finds the conversion for two types. */
  public Cast(
      Expression child, DataType type, Mode mode, Conversion conversion, Settings settings) {
    super(
        TraitSet.of(Trait.CAST).withIf(conversion.canFail() && mode != Mode.TRY, Trait.CAN_FAIL),
        Array.of(child));
    this.type = type;
    this.mode = mode;
    this.conversion = conversion;
    this.settings = settings;
  }

  public Expression child() {
    return children().get(0);
  }

  public Mode mode() {
    return mode;
  }

  /** Whether it never fails or gives NULL, and keeps values distinct and in their order. */
  public boolean isLossless() {
    return conversion.isLossless();
  }

  /** Whether some values do not fit the type: an error, or NULL under {@link Mode#TRY}. */
  public boolean rejectsSomeValues() {
    return conversion.canFail();
  }

  /** Those settings that the conversion depends on, and defaults for the rest. */
  public Settings settings() {
    return settings;
  }

  /** Whether it differs from the cast of these types in ANSI mode and in UTC. */
  public boolean isVariant() {
    return !settings.equals(Settings.DEFAULT);
  }

  /**
   * Whether it can be NULL although its child is not. So it is with ANSI mode off, for NaN as a
   * decimal, and for malformed text as a calendar interval.
   */
  public boolean introducesNull() {
    return !settings.isAnsi()
        || (mode == Mode.TRY && conversion.canFail())
        || (child().type().is(TypeKind.VARIANT) && !type.is(TypeKind.VARIANT))
        || (child().type().isFloatingPoint() && type.is(TypeKind.DECIMAL))
        || (child().type().is(TypeKind.STRING) && type.is(TypeKind.CALENDAR_INTERVAL));
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public @Nullable Object evaluate(Environment environment) {
    Object value = child().evaluate(environment);
    try {
      return value == null ? null : conversion.converter().convert(value);
    } catch (SqlException e) {
      if (mode == Mode.TRY && conversion.canFail() && e.isRecoverable()) {
        return null;
      }
      throw e;
    }
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return new Cast(children.get(0), type, mode, conversion, settings);
  }

  @Override
  protected Object details() {
    return new Details(new Details(type, mode == Mode.TRY), settings);
  }

  @Override
  protected void write(NodeWriter out) {
    if (!out.isForNames()) {
      out.text(mode == Mode.TRY ? "try_cast" : "cast")
          .text(RoutineId.variantText(settings))
          .text("(")
          .expression(child())
          .text(" as " + type + ")");
    } else if (mode == Mode.IMPLICIT
        || type.is(TypeKind.ARRAY)
        || type.is(TypeKind.MAP)
        || type.is(TypeKind.STRUCT)) {
      out.expression(child());
    } else {
      out.text(mode == Mode.TRY ? "TRY_CAST(" : "CAST(").expression(child());
      out.text(" AS " + type.name().toUpperCase(Locale.ROOT) + ")");
    }
  }
}
