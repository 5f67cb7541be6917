package dev.fixpoint.cost;

import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.statistics.RowSample;
import dev.fixpoint.statistics.gather.StatisticsGatherer;
import dev.fixpoint.type.DataType;
import dev.fixpoint.value.OutsideValues;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One column of a sample, as codes into its sorted distinct values, so that a range is a range of
 * codes.
 */
final class SampledColumn {
  static final int NULL = -1;

  final DataType type;

  /** The uniform rows, then the key rows. */
  final int[] codes;

  final double[] positions;
  private final Object[] values;

  /** The uniform rows, ordered by their codes. */
  private final int[] rowsByCode;

  /** Where the rows of each code start in {@link #rowsByCode}; NULL's entry comes first. */
  private final int[] starts;

  /** The key rows that have a value, ordered by its position. */
  final int[] keyRows;

  /** For each code, the index of its value among the column's common values; negative if none. */
  private final int[] commonIndexes;

  private SampledColumn(
      DataType type, int[] codes, Object[] values, int uniformRows, ListedValues common) {
    this.type = type;
    this.codes = codes;
    this.values = values;
    this.positions = Arrays.stream(values).mapToDouble(Positions::of).toArray();
    this.commonIndexes = Arrays.stream(positions).mapToInt(common::indexOf).toArray();
    this.rowsByCode = sorted(IntStream.range(0, uniformRows), row -> codes[row]);
    this.keyRows =
        sorted(
            IntStream.range(uniformRows, codes.length).filter(row -> codes[row] != NULL),
            row -> positions[codes[row]]);
    this.starts = new int[values.length + 2];
    for (int row = 0; row < uniformRows; row++) {
      starts[codes[row] + 2]++;
    }
    for (int i = 1; i < starts.length; i++) {
      starts[i] += starts[i - 1];
    }
  }

  private static int[] sorted(IntStream rows, ToDoubleFunction<Integer> key) {
    return rows.boxed().sorted(Comparator.comparingDouble(key)).mapToInt(row -> row).toArray();
  }

  static Option<SampledColumn> of(RowSample sample, TableColumn column, ListedValues common) {
    int position = sample.columns().indexOf(column.name());
    DataType type = column.type().inQueries();
    if (position < 0 || !StatisticsGatherer.isDescribable(type)) {
      return Option.none();
    }
    Array<List<@Nullable Object>> rows = sample.rows().appendAll(sample.keyRows());
    TreeSet<Object> distinct = new TreeSet<>(type::compare);
    for (List<@Nullable Object> row : rows) {
      Object value = row.get(position);
      if (value != null) {
        if (!isValueOf(value, type)) {
          return Option.none();
        }
        distinct.add(value);
      }
    }
    Object[] values = distinct.toArray();
    int[] codes = new int[rows.size()];
    for (int row = 0; row < codes.length; row++) {
      Object value = rows.get(row).get(position);
      codes[row] = value == null ? NULL : Arrays.binarySearch(values, value, type::compare);
    }
    return Option.some(new SampledColumn(type, codes, values, sample.rows().size(), common));
  }

  static boolean isValueOf(Object value, DataType type) {
    try {
      return OutsideValues.value(value, type.inQueries()) != null;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  int distinctValues() {
    return values.length;
  }

  /** How many uniform rows have a code from the first up to before the second. */
  int countWithin(int from, int to) {
    return Math.max(0, starts[to + 1] - starts[from + 1]);
  }

  /** Which uniform rows those are. */
  BitSet rowsWithin(int from, int to) {
    BitSet rows = new BitSet(rowsByCode.length);
    for (int i = starts[from + 1]; i < starts[to + 1]; i++) {
      rows.set(rowsByCode[i]);
    }
    return rows;
  }

  /** The index of a row's value among the column's common values; negative if it is not one. */
  int commonIndexAt(int row) {
    return codes[row] == NULL ? -1 : commonIndexes[codes[row]];
  }

  @Nullable Object value(int code) {
    return code == NULL ? null : values[code];
  }

  /** The first code whose value is not below the given one. */
  int firstFrom(Object value) {
    int index = Arrays.binarySearch(values, value, type::compare);
    return index < 0 ? -index - 1 : index;
  }

  /** The first code whose value is above the given one. */
  int firstAfter(Object value) {
    int index = Arrays.binarySearch(values, value, type::compare);
    return index < 0 ? -index - 1 : index + 1;
  }
}
