package dev.fixpoint.expr;

import dev.fixpoint.expr.support.WorkBudget;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A constant. Two are equal only if nothing can tell them apart, so 0.0 is not -0.0. */
public final class Literal extends Expression {
  public static final Literal TRUE = new Literal(true, DataTypes.BOOLEAN);
  public static final Literal FALSE = new Literal(false, DataTypes.BOOLEAN);
  public static final Literal NULL = new Literal(null, DataTypes.NULL);

  private final @Nullable Object value;
  private final DataType type;

  /** The value must be of the class that {@link TypeKind} gives for the type. */
  public Literal(@Nullable Object value, DataType type) {
    super(TraitSet.NONE, type);
    this.value = value;
    this.type = type;
  }

  public static Literal of(boolean value) {
    return value ? TRUE : FALSE;
  }

  public static Literal of(int value) {
    return new Literal(value, DataTypes.INT);
  }

  public static Literal of(long value) {
    return new Literal(value, DataTypes.BIGINT);
  }

  public static Literal of(double value) {
    return new Literal(value, DataTypes.DOUBLE);
  }

  public static Literal of(String value) {
    return new Literal(value, DataTypes.STRING);
  }

  /** A decimal of the narrowest type that holds the value. */
  public static Literal of(BigDecimal value) {
    long digits = Math.max((long) value.precision() - Math.min(value.scale(), 0), value.scale());
    DecimalType type =
        new DecimalType((int) Math.min(digits, Integer.MAX_VALUE), Math.max(value.scale(), 0));
    return new Literal(value.setScale(type.scale()), type);
  }

  public static Literal nullOf(DataType type) {
    return new Literal(null, type);
  }

  public @Nullable Object value() {
    return value;
  }

  /** How many characters, bytes and elements the value holds. */
  public long weight() {
    return WorkBudget.weightOf(value, Long.MAX_VALUE);
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public @Nullable Object evaluate(Environment environment) {
    return value;
  }

  @Override
  public boolean isTrue() {
    return value instanceof Boolean truth && truth;
  }

  @Override
  public boolean isFalse() {
    return value instanceof Boolean truth && !truth;
  }

  @Override
  public boolean isNull() {
    return value == null;
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return this;
  }

  @Override
  protected Object details() {
    return new Constant(type, value);
  }

  @Override
  protected void write(NodeWriter out) {
    LiteralText.write(value, type, out);
  }
}
