package dev.fixpoint.testkit.generate;

import dev.fixpoint.compare.rows.TypeValues;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.StructField;
import io.vavr.collection.Array;

/**
 * A type that columns and constants are generated for, with its values.
 *
 * @param weight how often a column has this type, against the other domains' weights
 */
record Domain(DataType type, int weight, TypeValues values) {
  static final DataType INTS = DataTypes.array(DataTypes.INT);
  static final DataType MONEY = DataTypes.decimal(5, 2);
  static final DataType PAIR =
      DataTypes.struct(new StructField("x", DataTypes.INT), new StructField("y", DataTypes.STRING));

  /** Maps cannot be compared or sorted, so they stand only where functions read them. */
  static final Array<DataType> MAPS =
      Array.of(
          DataTypes.map(DataTypes.STRING, DataTypes.INT),
          DataTypes.map(DataTypes.INT, DataTypes.STRING));

  static final Array<Domain> STANDARD =
      Array.of(
          of(DataTypes.INT, 10),
          of(DataTypes.BIGINT, 8),
          of(DataTypes.SMALLINT, 1),
          of(DataTypes.TINYINT, 2),
          of(DataTypes.DOUBLE, 12),
          of(DataTypes.FLOAT, 2),
          of(MONEY, 4),
          of(DataTypes.decimal(12, 1), 1),
          of(DataTypes.decimal(15, 2), 1),
          of(DataTypes.decimal(10, 4), 2),
          of(DataTypes.decimal(38, 18), 1),
          of(DataTypes.decimal(38, 0), 1),
          of(DataTypes.DATE, 6),
          of(DataTypes.TIMESTAMP, 3),
          of(DataTypes.TIMESTAMP_NTZ, 2),
          of(IntervalType.YEAR_TO_MONTH, 1),
          of(IntervalType.DAY_TO_SECOND, 1),
          of(DataTypes.BOOLEAN, 8),
          of(DataTypes.STRING, 14),
          of(DataTypes.BINARY, 1),
          of(INTS, 4),
          of(DataTypes.array(DataTypes.STRING), 1),
          of(PAIR, 2));

  Domain withWeight(int other) {
    return new Domain(type, other, values);
  }

  private static Domain of(DataType type, int weight) {
    return new Domain(type, weight, DrawnSettings.withClockChanges(TypeValues.of(type), type));
  }
}
