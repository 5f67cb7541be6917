package dev.fixpoint.catalog;

import io.vavr.collection.Array;

/** The full name of a table or view. A temporary view has an empty catalog and schema. */
public record TableName(String catalog, String schema, String name) {
  public static final String DEFAULT_CATALOG = "spark_catalog";
  public static final String DEFAULT_SCHEMA = "default";

  /** A name in the default catalog and schema. */
  public static TableName of(String name) {
    return new TableName(DEFAULT_CATALOG, DEFAULT_SCHEMA, name);
  }

  public static TableName temporary(String name) {
    return new TableName("", "", name);
  }

  /** The parts that are not empty. */
  public Array<String> parts() {
    if (schema.isEmpty()) {
      return Array.of(name);
    }
    return catalog.isEmpty() ? Array.of(schema, name) : Array.of(catalog, schema, name);
  }

  @Override
  public String toString() {
    return String.join(".", parts());
  }
}
