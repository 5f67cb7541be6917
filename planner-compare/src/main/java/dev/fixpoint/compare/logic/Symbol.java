package dev.fixpoint.compare.logic;

import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;

/**
 * An uninterpreted function: equal arguments give equal results.
 *
 * @param name anything that tells it from other functions by {@code equals}
 */
public record Symbol(Object name, DataType type, boolean isNullable) {
  /** Whether the values of a type stand on the number line as integers. */
  public static boolean isIntegral(DataType type) {
    return type.isIntegral()
        || type.is(TypeKind.BOOLEAN)
        || type.is(TypeKind.DATE)
        || (type instanceof DecimalType decimal && decimal.scale() == 0);
  }

  boolean isIntegral() {
    return isIntegral(type);
  }

  @Override
  public String toString() {
    return name.toString();
  }
}
