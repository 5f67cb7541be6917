package dev.fixpoint.type;

import io.vavr.control.Option;
import java.util.function.UnaryOperator;

/**
 * The base of a type that an engine adds. It gives a name and an order, and may give casts. Its
 * values are any immutable objects; override {@link #key} if their equals disagrees with the order.
 */
public abstract class UserType extends DataType {
  /**
   * How a value that is not NULL becomes one of another type.
   *
   * @param isImplicit whether coercion may apply it without a CAST in the query
   */
  public record UserCast(UnaryOperator<Object> convert, boolean isImplicit) {}

  private final String name;

  /** The name is how CAST and DDL spell the type, and alone decides which types are equal. */
  protected UserType(String name) {
    super(TypeKind.USER);
    this.name = name;
  }

  @Override
  public final String name() {
    return name;
  }

  /** How a value of this type becomes one of another, if it can. */
  public Option<UserCast> castTo(DataType target) {
    return Option.none();
  }

  /** How a value of another type becomes one of this, if it can. */
  public Option<UserCast> castFrom(DataType source) {
    return Option.none();
  }

  /** The value as {@code CAST(value AS STRING)} gives it. */
  public String text(Object value) {
    return value.toString();
  }

  @Override
  public boolean equalMeansIdentical() {
    return false;
  }
}
