package dev.fixpoint.catalog;

import dev.fixpoint.type.DataType;
import io.vavr.control.Option;

/** A column as its table declares it. */
public final class TableColumn {
  private final String name;
  private final DataType type;
  private final boolean nullable;
  private final Option<Object> handle;

  private TableColumn(String name, DataType type, boolean nullable, Option<Object> handle) {
    this.name = name;
    this.type = type;
    this.nullable = nullable;
    this.handle = handle;
  }

  /** A column that may hold NULL. */
  public static TableColumn of(String name, DataType type) {
    return new TableColumn(name, type, true, Option.none());
  }

  /** Promises that no row holds NULL here. The optimizer relies on it. */
  public TableColumn notNull() {
    return new TableColumn(name, type, false, handle);
  }

  public TableColumn withHandle(Object engineHandle) {
    return new TableColumn(name, type, nullable, Option.some(engineHandle));
  }

  public String name() {
    return name;
  }

  public DataType type() {
    return type;
  }

  public boolean isNullable() {
    return nullable;
  }

  /** The engine's own object for this column. Fixpoint only carries it. */
  public Option<Object> handle() {
    return handle;
  }

  @Override
  public String toString() {
    return name + " " + type + (nullable ? "" : " NOT NULL");
  }
}
