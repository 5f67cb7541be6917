package dev.fixpoint.builtin.support;

import static dev.fixpoint.cast.TypeFamily.ANY_ARRAY;

import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.number.Zeros;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** What the functions on arrays share: their operands' types, and lists that may hold NULL. */
public final class Elements {
  /** An array; a bare NULL becomes one of NULLs. */
  public static final TypeFamily ARRAY =
      ANY_ARRAY.casting(new ArrayType(DataTypes.NULL), TypeKind.NULL);

  private static final int LONGEST_RESULT = 10_000_000;
  private static final long LONGEST_IN_SPARK = Integer.MAX_VALUE - 15;

  private Elements() {}

  public static DataType typeOf(DataType array) {
    return ((ArrayType) array).element();
  }

  /** Of an array or a map. */
  public static int sizeOf(Object collection) {
    return collection instanceof MapValue map ? map.size() : ((List<?>) collection).size();
  }

  /** The length of a result that is about to be built, if that is not too long. */
  public static int checkedLength(long length) {
    if (length > LONGEST_RESULT) {
      String message = "the array would have more than " + LONGEST_RESULT + " elements";
      throw length > LONGEST_IN_SPARK
          ? new SqlException("COLLECTION_SIZE_LIMIT_EXCEEDED", message)
          : SqlException.limitExceeded(message);
    }
    return (int) length;
  }

  /**
   * The common type of what a call looks for and what it looks among; DATATYPE_MISMATCH if none.
   */
  public static DataType required(Option<DataType> common, CallSite call) {
    return common.getOrElseThrow(
        () -> call.mismatch("the elements and the other operand have no common type"));
  }

  public static List<@Nullable Object> tabulate(int length, IntFunction<@Nullable Object> element) {
    List<@Nullable Object> result = new ArrayList<>(length);
    for (int i = 0; i < length; i++) {
      result.add(element.apply(i));
    }
    return result;
  }

  public static <T extends @Nullable Object> List<@Nullable Object> map(
      List<T> elements, Function<T, @Nullable Object> change) {
    return tabulate(elements.size(), i -> change.apply(elements.get(i)));
  }

  /** The elements at the positions that pass a test. */
  public static <T extends @Nullable Object> List<T> select(List<T> elements, IntPredicate keep) {
    List<T> result = new ArrayList<>();
    for (int i = 0; i < elements.size(); i++) {
      if (keep.test(i)) {
        result.add(elements.get(i));
      }
    }
    return result;
  }

  public static List<@Nullable Object> withoutNulls(List<@Nullable Object> elements) {
    return select(elements, i -> elements.get(i) != null);
  }

  public static boolean hasNull(List<?> elements) {
    return elements.stream().anyMatch(Objects::isNull);
  }

  /** The element at a position; NULL outside the list. */
  public static @Nullable Object getOrNull(List<?> elements, long index) {
    return index >= 0 && index < elements.size() ? elements.get((int) index) : null;
  }

  /** The position of the first element that equals a value; -1 if there is none. */
  public static int indexOf(List<?> elements, Object value, DataType type) {
    for (int i = 0; i < elements.size(); i++) {
      if (type.compareNullsFirst(elements.get(i), value) == 0) {
        return i;
      }
    }
    return -1;
  }

  /** The first of each set of equal elements, where NULL equals NULL. */
  public static List<@Nullable Object> distinct(List<@Nullable Object> elements, DataType type) {
    Set<@Nullable Object> seen = new HashSet<>();
    return Zeros.allUnsigned(select(elements, i -> seen.add(type.keyOrNull(elements.get(i)))));
  }

  /** The elements of several arrays, of which none is NULL. */
  public static List<@Nullable Object> flatten(List<?> arrays) {
    List<@Nullable Object> result =
        new ArrayList<>(checkedLength(arrays.stream().mapToLong(Elements::sizeOf).sum()));
    arrays.forEach(array -> result.addAll((List<?>) array));
    return result;
  }
}
