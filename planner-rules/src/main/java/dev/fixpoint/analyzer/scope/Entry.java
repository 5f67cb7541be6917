package dev.fixpoint.analyzer.scope;

import dev.fixpoint.analysis.Field;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.expr.Column;
import io.vavr.collection.Array;

/**
 * A column of a namespace.
 *
 * @param repeated it copies an earlier column, as in {@code SELECT a, a}, so the name is not
 *     ambiguous
 * @param hidden only a qualified name finds it, as the key that USING merged away
 * @param metadata it is a table's hidden column: any name finds it, but no star
 */
public record Entry(
    Column column, Array<String> qualifier, boolean repeated, boolean hidden, boolean metadata) {
  public Entry(Column column, Array<String> qualifier, boolean repeated, boolean hidden) {
    this(column, qualifier, repeated, hidden, false);
  }

  public static Entry of(Column column, Array<String> qualifier, TableColumn declared) {
    return new Entry(column, qualifier, false, declared.isHidden(), declared.isHidden());
  }

  /** Whether a name without a qualifier finds it. */
  boolean hasBareName() {
    return !hidden || metadata;
  }

  public static Entry of(Column column, Array<String> qualifier) {
    return new Entry(column, qualifier, false, false);
  }

  public static Entry unqualified(Column column) {
    return of(column, Array.empty());
  }

  public String name() {
    return column.name();
  }

  public Entry withColumn(Column other) {
    return other == column ? this : new Entry(other, qualifier, repeated, hidden, metadata);
  }

  Entry qualifiedAs(Array<String> other) {
    return new Entry(column, other, repeated, hidden, metadata);
  }

  public Entry asHidden() {
    return new Entry(column, qualifier, repeated, true, metadata);
  }

  public Field asField() {
    return new Field(qualifier, column);
  }
}
