package dev.fixpoint.analyzer.context;

import dev.fixpoint.catalog.TableName;
import dev.fixpoint.expr.Column;
import dev.fixpoint.type.UnknownType;
import io.vavr.collection.Array;
import java.util.Set;

/**
 * The type of the column {@code *}, which stands for the columns of an assumed table that nothing
 * has named yet. A star hands it on like any column, so wherever a name is missing, its type tells
 * which table could supply that name.
 */
public final class OtherColumns extends UnknownType {
  public static final String NAME = "*";

  private final TableName table;
  private final Set<String> named;

  /** The names are those of the table's columns before this one. */
  public OtherColumns(TableName table, Array<String> named) {
    this.table = table;
    this.named = named.toJavaSet();
  }

  public static boolean isMarker(Column column) {
    return column.type() instanceof OtherColumns && column.name().equals(NAME);
  }

  TableName table() {
    return table;
  }

  boolean follows(String column) {
    return named.contains(column);
  }
}
