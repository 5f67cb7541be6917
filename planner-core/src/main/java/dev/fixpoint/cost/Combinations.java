package dev.fixpoint.cost;

import static java.lang.Math.max;
import static java.lang.Math.min;

import dev.fixpoint.catalog.TableColumn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Estimates how many combinations of values several columns have. */
final class Combinations {
  private Combinations() {}

  /** Columns of one scan are counted together, from its sample. Different scans are independent. */
  static double of(List<ColumnEstimate> columns, double rows) {
    if (columns.size() == 1) {
      return min(rows, columns.get(0).groups());
    }
    List<ColumnEstimate> remaining = new ArrayList<>(columns);
    double product = 1;
    double largest = 1;
    while (!remaining.isEmpty() && product < Chances.MAX_ROWS) {
      double part = takeOneScan(remaining);
      product *= part;
      largest = max(largest, part);
    }
    return min(rows, max(largest, Chances.seen(product, rows)));
  }

  /** Removes the last column and those that share a scan with it, and counts their combinations. */
  private static double takeOneScan(List<ColumnEstimate> columns) {
    ColumnEstimate last = columns.remove(columns.size() - 1);
    Origin scan = null;
    int most = 0;
    for (Origin origin : last.origins) {
      int sharing = 0;
      for (ColumnEstimate column : columns) {
        sharing += originIn(column, origin.scan()) == null ? 0 : 1;
      }
      if (sharing > most || (sharing == most && scan != null && origin.rows() < scan.rows())) {
        scan = origin;
        most = sharing;
      }
    }
    if (scan == null) {
      return last.groups();
    }
    List<TableColumn> together = new ArrayList<>(List.of(scan.column()));
    double product = last.groups();
    double largest = product;
    for (int i = columns.size() - 1; i >= 0; i--) {
      Origin origin = originIn(columns.get(i), scan.scan());
      if (origin != null) {
        double groups = columns.remove(i).groups();
        together.add(origin.column());
        product *= groups;
        largest = max(largest, groups);
      }
    }
    TableProfile table = scan.table();
    double inScan =
        Chances.surviving(table.combinations(together), table.rows, scan.rows() / table.rows);
    return max(largest, min(product, inScan));
  }

  private static @Nullable Origin originIn(ColumnEstimate column, int scan) {
    for (int i = 0; i < column.origins.size(); i++) {
      if (column.origins.get(i).scan() == scan) {
        return column.origins.get(i);
      }
    }
    return null;
  }

  /**
   * How many times more often several equalities hold together than independent ones would. It is
   * above 1 where they form a composite key between two scans.
   */
  static double correlation(ColumnEstimate[] left, ColumnEstimate[] right) {
    double strongest = 1;
    for (int first = 0; first < left.length - 1 && strongest == 1; first++) {
      for (Origin ofLeft : left[first].origins) {
        for (Origin ofRight : right[first].origins) {
          strongest = max(strongest, correlation(left, ofLeft, right, ofRight));
        }
      }
    }
    return strongest;
  }

  private static double correlation(
      ColumnEstimate[] left, Origin leftScan, ColumnEstimate[] right, Origin rightScan) {
    List<TableColumn> leftKey = new ArrayList<>();
    List<TableColumn> rightKey = new ArrayList<>();
    for (int i = 0; i < left.length; i++) {
      Origin ofLeft = originIn(left[i], leftScan.scan());
      Origin ofRight = originIn(right[i], rightScan.scan());
      if (ofLeft != null && ofRight != null) {
        leftKey.add(ofLeft.column());
        rightKey.add(ofRight.column());
      }
    }
    return leftKey.size() < 2
        ? 1
        : min(redundancy(leftScan.table(), leftKey), redundancy(rightScan.table(), rightKey));
  }

  private static double redundancy(TableProfile table, List<TableColumn> key) {
    double product = 1;
    for (TableColumn column : key) {
      product *= table.column(column).groups();
    }
    return Chances.rows(product / table.combinations(key));
  }
}
