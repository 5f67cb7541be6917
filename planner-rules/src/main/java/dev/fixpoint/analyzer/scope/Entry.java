package dev.fixpoint.analyzer.scope;

import dev.fixpoint.analysis.Field;
import dev.fixpoint.expr.Column;
import io.vavr.collection.Array;

/**
 * A column of a namespace.
 *
 * @param repeated it copies an earlier column, as in {@code SELECT a, a}, so the name is not
 *     ambiguous
 * @param hidden only a qualified name finds it, as the key that USING merged away
 */
public record Entry(Column column, Array<String> qualifier, boolean repeated, boolean hidden) {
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
    return other == column ? this : new Entry(other, qualifier, repeated, hidden);
  }

  public Entry asHidden() {
    return new Entry(column, qualifier, repeated, true);
  }

  public Field asField() {
    return new Field(qualifier, column);
  }
}
