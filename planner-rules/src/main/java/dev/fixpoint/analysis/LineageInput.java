package dev.fixpoint.analysis;

import io.vavr.collection.Array;

/**
 * A table column, or a field nested in one, and the way in which a statement uses it.
 *
 * @param field the path from the column to the field; empty for the whole column. A step into an
 *     array is {@code element}, and one into a map {@code key} or {@code value}.
 */
public record LineageInput(ColumnOrigin origin, Array<String> field, Role role) {
  /** The subtypes of OpenLineage's column-lineage facet. The first three are direct. */
  public enum Role {
    /** The value is copied. */
    IDENTITY,
    /** The value is computed from it, row by row. */
    TRANSFORMATION,
    /** The value is computed from it over many rows. */
    AGGREGATION,
    /** It chooses the value, as the condition of a CASE does. */
    CONDITIONAL,
    /** It partitions or orders a window. */
    WINDOW,
    JOIN,
    FILTER,
    GROUP_BY,
    SORT;

    /** Whether data flows from the input into the value, rather than only having a say in it. */
    public boolean isDirect() {
      return compareTo(AGGREGATION) <= 0;
    }

    /** The role of an input that plays {@code inner} in a value that plays this role. */
    public Role then(Role inner) {
      return isDirect() && inner.compareTo(this) > 0 ? inner : this;
    }
  }

  /** {@code catalog.schema.table.column}, then the field's path. */
  public String path() {
    return field.prepend(origin.toString()).mkString(".");
  }
}
