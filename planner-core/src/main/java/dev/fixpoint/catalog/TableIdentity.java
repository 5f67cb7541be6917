package dev.fixpoint.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares tables by what they hold, since a catalog may build a new object at each lookup. */
record TableIdentity(Table table) {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TableIdentity that
        && (table == that.table || parts().equals(that.parts()));
  }

  @Override
  public int hashCode() {
    return table.name().name().hashCode();
  }

  private List<Object> parts() {
    return List.of(
        table.name(),
        table.columns().map(TableIdentity::partsOf),
        table.uniqueKeys(),
        table.foreignKeys(),
        table.partitioning(),
        table.checks(),
        table.properties(),
        table.handle(),
        table.readOptions(),
        table.rows() instanceof List<?> rows ? rows : List.of());
  }

  private static List<Object> partsOf(TableColumn column) {
    return List.of(
        column.name(),
        column.type(),
        column.isNullable(),
        column.handle(),
        column.defaultValue(),
        column.generation(),
        column.identity(),
        column.comment());
  }
}
