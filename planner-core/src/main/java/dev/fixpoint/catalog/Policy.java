package dev.fixpoint.catalog;

import io.vavr.collection.Array;

/**
 * What one user sees of one table or view: which rows, and which values in place of some columns.
 * It is immutable.
 *
 * <p>Each part is a SQL expression over the table's own columns, and may hold subqueries. It sees
 * the stored values, and reads other tables without any check or policy.
 */
public final class Policy {
  /** All rows, as they are. */
  public static final Policy NONE = new Policy(Array.empty(), Array.empty());

  /** The expression that stands in for a column. It is cast to the column's type. */
  public record Mask(String column, String sql) {}

  private final Array<String> rowFilters;
  private final Array<Mask> masks;

  private Policy(Array<String> rowFilters, Array<Mask> masks) {
    this.rowFilters = rowFilters;
    this.masks = masks;
  }

  /** Shows only the rows for which this condition, and each one before it, is true. */
  public Policy withRowFilter(String sql) {
    return new Policy(rowFilters.append(sql), masks);
  }

  /** Masks a column, whose name may be in any letter case. A column takes one mask. */
  public Policy withMask(String column, String sql) {
    if (masks.exists(mask -> mask.column().equalsIgnoreCase(column))) {
      throw new IllegalArgumentException("the column " + column + " has a mask already");
    }
    return new Policy(rowFilters, masks.append(new Mask(column, sql)));
  }

  public Array<String> rowFilters() {
    return rowFilters;
  }

  public Array<Mask> masks() {
    return masks;
  }

  public boolean isEmpty() {
    return rowFilters.isEmpty() && masks.isEmpty();
  }
}
