package dev.fixpoint.type;

import io.vavr.collection.Array;

/** The types without parameters, and factories of the others. */
public final class DataTypes {
  public static final DataType NULL = new AtomicType(TypeKind.NULL, "void");
  public static final DataType BOOLEAN = new AtomicType(TypeKind.BOOLEAN, "boolean");
  public static final DataType TINYINT = new AtomicType(TypeKind.TINYINT, "tinyint");
  public static final DataType SMALLINT = new AtomicType(TypeKind.SMALLINT, "smallint");
  public static final DataType INT = new AtomicType(TypeKind.INT, "int");
  public static final DataType BIGINT = new AtomicType(TypeKind.BIGINT, "bigint");
  public static final DataType FLOAT = new AtomicType(TypeKind.FLOAT, "float");
  public static final DataType DOUBLE = new AtomicType(TypeKind.DOUBLE, "double");
  public static final DataType STRING = new AtomicType(TypeKind.STRING, "string");
  public static final DataType BINARY = new AtomicType(TypeKind.BINARY, "binary");
  public static final DataType DATE = new AtomicType(TypeKind.DATE, "date");
  public static final DataType TIMESTAMP = new AtomicType(TypeKind.TIMESTAMP, "timestamp");
  public static final DataType TIMESTAMP_NTZ =
      new AtomicType(TypeKind.TIMESTAMP_NTZ, "timestamp_ntz");
  public static final DataType CALENDAR_INTERVAL =
      new AtomicType(TypeKind.CALENDAR_INTERVAL, "interval");
  public static final DataType VARIANT = new AtomicType(TypeKind.VARIANT, "variant");
  public static final DataType ERROR = new AtomicType(TypeKind.ERROR, "error");

  private DataTypes() {}

  public static DecimalType decimal(int precision, int scale) {
    return new DecimalType(precision, scale);
  }

  public static ArrayType array(DataType element) {
    return new ArrayType(element);
  }

  public static MapType map(DataType key, DataType value) {
    return new MapType(key, value);
  }

  public static StructType struct(StructField... fields) {
    return new StructType(Array.of(fields));
  }

  /** Stands for a catalog's type that Fixpoint lacks, under the catalog's name for it. */
  public static DataType unsupported(String name) {
    return new AtomicType(TypeKind.UNSUPPORTED, name);
  }
}
