package dev.fixpoint.interop.substrait.message;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import io.substrait.proto.NamedStruct;
import io.substrait.proto.Type;
import io.vavr.collection.Array;

/** Substrait's names for types. What is nested in a type may always be NULL, as in Spark. */
public final class TypeMessages {
  static final int MICROSECONDS = 6;

  private TypeMessages() {}

  /** The refusal of a construct. */
  public static SqlException lacking(String construct) {
    return SqlException.unsupported(construct + " in Substrait");
  }

  static Type of(DataType type, boolean nullable) {
    Type.Nullability nulls =
        nullable ? Type.Nullability.NULLABILITY_NULLABLE : Type.Nullability.NULLABILITY_REQUIRED;
    Type.Builder message = Type.newBuilder();
    switch (type.kind()) {
      case BOOLEAN -> message.getBoolBuilder().setNullability(nulls);
      case TINYINT -> message.getI8Builder().setNullability(nulls);
      case SMALLINT -> message.getI16Builder().setNullability(nulls);
      // A bare NULL has no type of its own in Substrait.
      case INT, NULL -> message.getI32Builder().setNullability(nulls);
      case BIGINT -> message.getI64Builder().setNullability(nulls);
      case FLOAT -> message.getFp32Builder().setNullability(nulls);
      case DOUBLE -> message.getFp64Builder().setNullability(nulls);
      case DECIMAL ->
          message
              .getDecimalBuilder()
              .setPrecision(((DecimalType) type).precision())
              .setScale(((DecimalType) type).scale())
              .setNullability(nulls);
      case STRING -> message.getStringBuilder().setNullability(nulls);
      case BINARY -> message.getBinaryBuilder().setNullability(nulls);
      case DATE -> message.getDateBuilder().setNullability(nulls);
      case TIME ->
          message.getPrecisionTimeBuilder().setPrecision(MICROSECONDS).setNullability(nulls);
      case TIMESTAMP ->
          message.getPrecisionTimestampTzBuilder().setPrecision(MICROSECONDS).setNullability(nulls);
      case TIMESTAMP_NTZ ->
          message.getPrecisionTimestampBuilder().setPrecision(MICROSECONDS).setNullability(nulls);
      case YEAR_MONTH_INTERVAL -> message.getIntervalYearBuilder().setNullability(nulls);
      case DAY_TIME_INTERVAL ->
          message.getIntervalDayBuilder().setPrecision(MICROSECONDS).setNullability(nulls);
      case ARRAY ->
          message.getListBuilder().setType(of(partsOf(type).head(), true)).setNullability(nulls);
      case MAP ->
          message
              .getMapBuilder()
              .setKey(of(partsOf(type).head(), false))
              .setValue(of(partsOf(type).last(), true))
              .setNullability(nulls);
      case STRUCT ->
          message
              .getStructBuilder()
              .addAllTypes(partsOf(type).map(part -> of(part, true)))
              .setNullability(nulls);
      case CALENDAR_INTERVAL, VARIANT, USER, UNSUPPORTED, ERROR ->
          throw lacking("the type " + type);
    }
    return message.build();
  }

  /** Whether Substrait has this type. */
  public static boolean has(DataType type) {
    return !type.contains(TypeKind.CALENDAR_INTERVAL)
        && !type.contains(TypeKind.VARIANT)
        && !type.contains(TypeKind.USER)
        && !type.contains(TypeKind.UNSUPPORTED);
  }

  /** How a function's signature abbreviates the type of an argument. */
  static String abbreviationOf(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> "bool";
      case TINYINT -> "i8";
      case SMALLINT -> "i16";
      case INT, NULL -> "i32";
      case BIGINT -> "i64";
      case FLOAT -> "fp32";
      case DOUBLE -> "fp64";
      case DECIMAL -> "dec";
      case STRING -> "str";
      case BINARY -> "vbin";
      case DATE -> "date";
      case TIME -> "pt";
      case TIMESTAMP -> "ptstz";
      case TIMESTAMP_NTZ -> "pts";
      case YEAR_MONTH_INTERVAL -> "iyear";
      case DAY_TIME_INTERVAL -> "iday";
      case ARRAY -> "list";
      case MAP -> "map";
      case STRUCT -> "struct";
      case CALENDAR_INTERVAL, VARIANT, USER, UNSUPPORTED, ERROR ->
          throw lacking("the type " + type);
    };
  }

  /** The names of columns, each followed by those of the fields within it, depth first. */
  static Array<String> namesOf(Array<Column> columns) {
    return columns.flatMap(column -> namesWithin(column.type()).prepend(column.name()));
  }

  private static Array<String> namesWithin(DataType type) {
    return type instanceof StructType struct
        ? struct.fields().flatMap(field -> namesWithin(field.type()).prepend(field.name()))
        : partsOf(type).flatMap(TypeMessages::namesWithin);
  }

  static Array<DataType> partsOf(DataType type) {
    if (type instanceof ArrayType array) {
      return Array.of(array.element());
    }
    if (type instanceof MapType map) {
      return Array.of(map.keyType(), map.valueType());
    }
    return type instanceof StructType struct
        ? struct.fields().map(StructField::type)
        : Array.empty();
  }

  static NamedStruct schemaOf(Array<Column> columns, Array<Boolean> nullable) {
    NamedStruct.Builder schema = NamedStruct.newBuilder().addAllNames(namesOf(columns));
    schema
        .getStructBuilder()
        .setNullability(Type.Nullability.NULLABILITY_REQUIRED)
        .addAllTypes(columns.zipWith(nullable, (column, orNull) -> of(column.type(), orNull)));
    return schema.build();
  }
}
