package dev.fixpoint.catalog;

import io.vavr.collection.Array;

/**
 * The full name of a table or view. A temporary view has an empty catalog and schema.
 *
 * @param namespace the parts between the catalog and the name; most catalogs have one, the schema
 */
public record TableName(String catalog, Array<String> namespace, String name) {
  public static final String DEFAULT_CATALOG = "spark_catalog";
  public static final String DEFAULT_SCHEMA = "default";

  public TableName(String catalog, String schema, String name) {
    this(catalog, Array.of(schema), name);
  }

  /** A name in the default catalog and schema. */
  public static TableName of(String name) {
    return new TableName(DEFAULT_CATALOG, DEFAULT_SCHEMA, name);
  }

  public static TableName temporary(String name) {
    return new TableName("", "", name);
  }

  /** The namespace, with dots between its parts if it has several. */
  public String schema() {
    return namespace.size() == 1 ? namespace.get(0) : String.join(".", namespace);
  }

  /** The parts that are not empty. */
  public Array<String> parts() {
    if (namespace.size() != 1) {
      return namespace.prepend(catalog).append(name);
    }
    String schema = namespace.get(0);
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
