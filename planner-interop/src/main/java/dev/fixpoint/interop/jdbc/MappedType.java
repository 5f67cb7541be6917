package dev.fixpoint.interop.jdbc;

import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;

/** The type that stands for one of a database, and whether it is wider than that. */
record MappedType(DataType type, boolean needsCast) {
  static MappedType same(DataType type) {
    return new MappedType(type, false);
  }

  static MappedType wider(DataType type) {
    return new MappedType(type, true);
  }

  static MappedType lacking(String storedName) {
    return same(DataTypes.unsupported(storedName));
  }

  /** Databases allow more digits than Spark, a scale beyond them, and no precision at all. */
  static MappedType decimal(String storedName, int precision, int scale) {
    if (precision <= 0) {
      return lacking(storedName);
    }
    int needed = scale < 0 ? precision - scale : Math.max(precision, scale);
    return needed > DecimalType.MAX_PRECISION
        ? lacking(storedName + "(" + precision + "," + scale + ")")
        : new MappedType(DataTypes.decimal(needed, Math.max(scale, 0)), needed != precision);
  }

  boolean isLacking() {
    return type.contains(TypeKind.UNSUPPORTED);
  }

  MappedType array() {
    return isLacking()
        ? lacking(type.name() + "[]")
        : new MappedType(DataTypes.array(type.inQueries()), needsCast);
  }
}
