package dev.fixpoint.compare.witness;

import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.compare.rows.FilledTables;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.compare.rows.TypeValues;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes a witness small: first fewer rows, then NULL or the plainest value in each column and cell.
 */
final class WitnessShrinker {
  private static final int MOST_ROWS_TO_SHRINK_BY_CELL = 12;

  private final Predicate<FilledTables> isWitness;
  private FilledTables best;

  private WitnessShrinker(FilledTables start, Predicate<FilledTables> isWitness) {
    this.best = start;
    this.isWitness = isWitness;
  }

  static FilledTables shrink(FilledTables start, Predicate<FilledTables> isWitness) {
    WitnessShrinker shrinker = new WitnessShrinker(start, isWitness);
    for (int rows = Integer.MAX_VALUE; shrinker.best.rowCount() < rows; ) {
      rows = shrinker.best.rowCount();
      shrinker.dropRows();
      for (int table = 0; table < start.tables().size(); table++) {
        shrinker.simplify(table, Array.range(0, start.tables().get(table).columns().size()));
      }
      shrinker.dropRows();
    }
    return shrinker.best;
  }

  /** Children come last among the tables, and must lose their rows first. */
  private void dropRows() {
    for (int table = best.tables().size() - 1; table >= 0; table--) {
      for (int size = rowsOf(table).size(); size > 0; size /= 2) {
        int start = 0;
        while (start < rowsOf(table).size()) {
          start +=
              accepts(table, rowsOf(table).take(start).appendAll(rowsOf(table).drop(start + size)))
                  ? 0
                  : size;
        }
      }
    }
  }

  /** Most columns of a wide table do not matter, so it tries many at once, and halves. */
  private void simplify(int table, Array<Integer> columns) {
    Array<Integer> all = Array.range(0, rowsOf(table).size());
    if (accepts(table, plain(table, all, columns, true))) {
      return;
    }
    if (columns.size() > 1) {
      simplify(table, columns.take(columns.size() / 2));
      simplify(table, columns.drop(columns.size() / 2));
    } else if (!accepts(table, plain(table, all, columns, false))
        && all.size() > 1
        && best.rowCount() <= MOST_ROWS_TO_SHRINK_BY_CELL) {
      all.forEach(row -> accepts(table, plain(table, Array.of(row), columns, false)));
    }
  }

  private Array<List<@Nullable Object>> plain(
      int table, Array<Integer> rows, Array<Integer> columns, boolean prefersNull) {
    return rowsOf(table)
        .zipWithIndex(
            (row, number) -> {
              List<@Nullable Object> changed = new ArrayList<>(row);
              for (int i :
                  columns.filter(position -> rows.contains(number) && row.get(position) != null)) {
                TableColumn column = best.tables().get(table).columns().get(i);
                changed.set(
                    i,
                    prefersNull && column.isNullable()
                        ? null
                        : TypeValues.of(column.type()).common().headOption().getOrNull());
              }
              return changed;
            });
  }

  private boolean accepts(int table, Array<List<@Nullable Object>> rows) {
    FilledTables candidate =
        new FilledTables(
            best.tables().update(table, best.tables().get(table).withRows(rows.toJavaList())));
    boolean accepted = rows.equals(rowsOf(table)) || isWitness.test(candidate);
    best = accepted ? candidate : best;
    return accepted;
  }

  private Array<List<@Nullable Object>> rowsOf(int table) {
    return PlanTables.rows(best.tables().get(table));
  }
}
