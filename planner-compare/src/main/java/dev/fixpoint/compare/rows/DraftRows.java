package dev.fixpoint.compare.rows;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Or;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows that a derivation has put into tables so far, as cells. */
final class DraftRows {
  private static final int MOST_ROWS_KEPT_APART = 6;

  private record DraftRow(Table table, Array<Column> cells) {}

  /** How the rows of one group or limit differ: only in the row of one scan, perhaps not at all. */
  record Sharing(Object renewedScan, boolean duplicates) {}

  private final Cells cells;
  private final Draws draws;
  private final ValuePool pool;
  private final int reusePercent;
  private final List<DraftRow> rows = new ArrayList<>();
  private final Map<Object, DraftRow> latest = new HashMap<>();
  private final List<Object> scans = new ArrayList<>();
  private Option<Sharing> sharing = Option.none();

  DraftRows(Cells cells, Draws draws, ValuePool pool) {
    this.cells = cells;
    this.draws = draws;
    this.pool = pool;
    this.reusePercent = draws.oneOf(0, 0, 20, 50);
  }

  /** A row for a scan: mostly a new one, but a self-join must also meet one row twice. */
  Array<Column> rowFor(Object scan, Table table) {
    scans.add(scan);
    DraftRow row = latest.get(scan);
    if (row != null && sharing.isDefined()) {
      if (!sharing.get().renewedScan().equals(scan)) {
        return row.cells();
      } else if (sharing.get().duplicates()) {
        return add(
            scan,
            table,
            row.cells().zipWithIndex((cell, i) -> isInKey(table, i) ? newCell(table, i) : cell));
      }
    } else if (draws.percent(reusePercent) && !rowsOf(table).isEmpty()) {
      row = draws.pick(rowsOf(table));
      latest.put(scan, row);
      return row.cells();
    }
    return add(scan, table, Array.tabulate(table.columns().size(), i -> newCell(table, i)));
  }

  int size() {
    return rows.size();
  }

  /** Forgets the rows that were added since there were so many. */
  void truncate(int size) {
    List<DraftRow> dropped = rows.subList(size, rows.size());
    latest.values().removeAll(dropped);
    dropped.clear();
  }

  /** Derives a number of rows of one plan, which may share all but one of their source rows. */
  <T> Array<T> repeat(int count, Supplier<T> derive) {
    int firstScan = scans.size();
    T first = derive.get();
    Option<Sharing> outer = sharing;
    if (count > 1 && scans.size() > firstScan && draws.percent(70)) {
      sharing =
          Option.some(
              new Sharing(draws.pick(scans.subList(firstScan, scans.size())), draws.percent(35)));
    }
    Array<T> others = Array.fill(count - 1, derive);
    sharing = outer;
    return others.prepend(first);
  }

  /** That rows with the same key are the same row. */
  List<Expression> keyGoals() {
    List<Expression> goals = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      DraftRow row = rows.get(i);
      List<DraftRow> all = row.table().uniqueKeys().isEmpty() ? List.of() : rowsOf(row.table());
      for (int j = 0; all.size() <= MOST_ROWS_KEPT_APART && j < all.indexOf(row); j++) {
        Array<Expression> same =
            row.cells().zipWith(all.get(j).cells(), Expressions::nullSafeEqual);
        for (Array<String> key : row.table().uniqueKeys()) {
          Expression sameKey = And.of(key.flatMap(row.table()::positionsOf).map(same::get));
          goals.add(Or.of(Expressions.not(sameKey), And.of(same)));
        }
      }
    }
    return goals;
  }

  /** Makes one of these cells NULL in one row, which no equality would: NOT IN turns on that. */
  void blankOneOf(ColumnSet candidates) {
    for (DraftRow row : draws.shuffled(rows)) {
      for (int i : draws.shuffled(Array.range(0, row.cells().size()))) {
        TableColumn column = row.table().columns().get(i);
        if (column.isNullable() && candidates.contains(row.cells().get(i))) {
          rows.set(
              rows.indexOf(row),
              new DraftRow(
                  row.table(), row.cells().update(i, cells.add(column.type(), true, null))));
          return;
        }
      }
    }
  }

  /** The rows with the cells' present values, by the name of their table. */
  Map<TableName, List<List<@Nullable Object>>> values() {
    Map<TableName, List<List<@Nullable Object>>> tables = new HashMap<>();
    for (DraftRow row : rows) {
      List<@Nullable Object> values = new ArrayList<>();
      for (int i = 0; i < row.cells().size(); i++) {
        values.add(
            TypeValues.stored(
                cells.valueOf(row.cells().get(i)), row.table().columns().get(i).type()));
      }
      tables.computeIfAbsent(row.table().name(), name -> new ArrayList<>()).add(values);
    }
    return tables;
  }

  private Array<Column> add(Object scan, Table table, Array<Column> values) {
    DraftRow row = new DraftRow(table, values);
    rows.add(row);
    latest.put(scan, row);
    return values;
  }

  private List<DraftRow> rowsOf(Table table) {
    return rows.stream().filter(row -> row.table().name().equals(table.name())).toList();
  }

  private Column newCell(Table table, int position) {
    TableColumn column = table.columns().get(position);
    DataType type = column.type().inQueries();
    boolean mustDiffer = isInKey(table, position) && rows.size() > MOST_ROWS_KEPT_APART;
    return cells.add(
        column.type(),
        column.isNullable(),
        mustDiffer ? pool.unusual(type) : pool.next(type, column.isNullable()));
  }

  private static boolean isInKey(Table table, int position) {
    return table.uniqueKeys().exists(key -> key.contains(table.columns().get(position).name()));
  }
}
