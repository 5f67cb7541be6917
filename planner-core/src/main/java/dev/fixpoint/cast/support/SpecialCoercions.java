package dev.fixpoint.cast.support;

import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** Where one of Spark's functions or clauses departs from the usual rules of coercion. */
public interface SpecialCoercions {
  /** Whether a string mixes with other types, and a boolean with numbers, as they do in Hive. */
  boolean followsHive();

  /** The common type without reading a string as something else, as for VALUES and greatest. */
  Option<DataType> commonTypeKeepingStrings(Iterable<? extends DataType> all);

  /** The common type where it is plainly one of the two, as for an array and a new element. */
  Option<DataType> tightestCommonType(DataType left, DataType right);

  /** The type in which {@code =} and {@code <} compare. The names of struct fields may differ. */
  Option<DataType> comparisonType(DataType left, DataType right);

  /** The common type, or else the first if the others differ only in the names of fields. */
  Option<DataType> commonTypeByPosition(Array<DataType> all);

  /** Whether two types differ at most in the names of fields. */
  boolean haveSameShape(DataType left, DataType right);

  /** Whether a cast goes to a wider type of the same family, as from int to double. */
  boolean widens(DataType from, DataType to);
}
