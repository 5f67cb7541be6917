package dev.fixpoint.catalog;

import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** A named query, kept as text and analyzed at each use in the database that it was made in. */
public final class View implements CatalogEntry {
  /**
   * One column that the view had when it was made.
   *
   * @param name the view's name for it
   * @param queryName the query's name for it, by which it is found again
   * @param type what it is cast to, should the query's type have changed
   */
  public record ViewColumn(String name, String queryName, DataType type) {}

  /** What a view with fixed columns does when those of its query have changed. */
  public enum SchemaMode {
    /** It fails, unless each new type can be cast to the old one without loss. */
    BINDING,

    /** It casts each column to its old type. */
    COMPENSATION,

    /** It keeps its columns, with their new types. */
    TYPE_EVOLUTION,

    /** It has whatever columns the query gives. */
    EVOLUTION
  }

  private final TableName name;
  private final String sql;
  private final String defaultCatalog;
  private final String defaultSchema;
  private final Option<Array<ViewColumn>> columns;
  private final Option<Settings> settings;

  private View(
      TableName name,
      String sql,
      String defaultCatalog,
      String defaultSchema,
      Option<Array<ViewColumn>> columns,
      Option<Settings> settings) {
    this.name = name;
    this.sql = sql;
    this.defaultCatalog = defaultCatalog;
    this.defaultSchema = defaultSchema;
    this.columns = columns;
    this.settings = settings;
  }

  /** A view whose names are completed from its own catalog and schema. */
  public static View of(TableName name, String sql) {
    return new View(name, sql, name.catalog(), name.schema(), Option.none(), Option.none());
  }

  /** Sets the catalog and schema that complete the names in the view's text. */
  public View withDefaults(String catalog, String schema) {
    return new View(name, sql, catalog, schema, columns, settings);
  }

  /** Fixes the view's columns. Without this it has whatever its query gives at each use. */
  public View withColumns(Array<ViewColumn> declared) {
    return new View(name, sql, defaultCatalog, defaultSchema, Option.some(declared), settings);
  }

  /**
   * Fixes the settings that the view's text is analyzed under. Without this it has its reader's.
   */
  public View withSettings(Settings own) {
    return new View(name, sql, defaultCatalog, defaultSchema, columns, Option.some(own));
  }

  @Override
  public TableName name() {
    return name;
  }

  public String sql() {
    return sql;
  }

  public String defaultCatalog() {
    return defaultCatalog;
  }

  public String defaultSchema() {
    return defaultSchema;
  }

  public Option<Array<ViewColumn>> columns() {
    return columns;
  }

  public Option<Settings> settings() {
    return settings;
  }

  @Override
  public String toString() {
    return name + " AS " + sql;
  }
}
