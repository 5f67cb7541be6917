package dev.fixpoint.interop.sql.spelling;

import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;

/** The families of types that spellings tell apart. */
public final class TypeFamilies {
  private TypeFamilies() {}

  public static boolean isExact(DataType type) {
    return type.isIntegral() || type.is(TypeKind.DECIMAL);
  }

  public static boolean isNested(DataType type) {
    return type.is(TypeKind.ARRAY) || type.is(TypeKind.MAP) || type.is(TypeKind.STRUCT);
  }

  public static boolean isTimestamp(DataType type) {
    return type.is(TypeKind.TIMESTAMP) || type.is(TypeKind.TIMESTAMP_NTZ);
  }
}
