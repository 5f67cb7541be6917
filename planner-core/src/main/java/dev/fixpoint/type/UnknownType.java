package dev.fixpoint.type;

import dev.fixpoint.diagnostic.SqlException;
import io.vavr.control.Option;

/**
 * The type of a value that a script says nothing about: the result of a function that is known only
 * by its class, or a column of an assumed table. Any value converts to it, and a CAST converts it
 * to any type. Such a plan can be checked and traced, but not run.
 */
public class UnknownType extends UserType {
  public static final UnknownType INSTANCE = new UnknownType();

  protected UnknownType() {
    super("unknown");
  }

  /** Whether a type is this one, or has it as an element, key, value or field. */
  public static boolean isIn(DataType type) {
    if (type instanceof ArrayType array) {
      return isIn(array.element());
    } else if (type instanceof MapType map) {
      return isIn(map.keyType()) || isIn(map.valueType());
    } else if (type instanceof StructType struct) {
      return struct.contains(TypeKind.USER) && struct.fields().exists(field -> isIn(field.type()));
    }
    return type instanceof UnknownType;
  }

  /** What any attempt to compute with such a value throws. */
  public static SqlException refusal() {
    return SqlException.unsupported("computing with a value of unknown type");
  }

  @Override
  public final Option<UserCast> castTo(DataType target) {
    return Option.some(new UserCast(UnknownType::refuse, false));
  }

  @Override
  public final Option<UserCast> castFrom(DataType source) {
    return Option.some(new UserCast(UnknownType::refuse, true));
  }

  @Override
  public final int compare(Object left, Object right) {
    throw refusal();
  }

  private static Object refuse(Object value) {
    throw refusal();
  }
}
