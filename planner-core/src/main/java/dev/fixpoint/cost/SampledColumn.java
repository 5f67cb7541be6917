package dev.fixpoint.cost;

import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.statistics.RowSample;
import dev.fixpoint.statistics.gather.StatisticsGatherer;
import dev.fixpoint.type.DataType;
import dev.fixpoint.value.OutsideValues;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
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

  private SampledColumn(DataType type, int[] codes, Object[] values) {
    this.type = type;
    this.codes = codes;
    this.values = values;
    this.positions = Arrays.stream(values).mapToDouble(Positions::of).toArray();
  }

  static Option<SampledColumn> of(RowSample sample, TableColumn column) {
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
    return Option.some(new SampledColumn(type, codes, values));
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
