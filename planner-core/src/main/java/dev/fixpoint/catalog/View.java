package dev.fixpoint.catalog;

import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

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
  private final SchemaMode schemaMode;
  private final Map<String, String> properties;

  /** A view's parts, while one of them is being changed. */
  private static final class Parts {
    TableName name;
    String defaultCatalog;
    String defaultSchema;
    Option<Array<ViewColumn>> columns = Option.none();
    Option<Settings> settings = Option.none();
    SchemaMode schemaMode = SchemaMode.COMPENSATION;
    Map<String, String> properties = Map.of();

    Parts(TableName name, String defaultCatalog, String defaultSchema) {
      this.name = name;
      this.defaultCatalog = defaultCatalog;
      this.defaultSchema = defaultSchema;
    }
  }

  private View(String sql, Parts parts) {
    this.sql = sql;
    this.name = parts.name;
    this.defaultCatalog = parts.defaultCatalog;
    this.defaultSchema = parts.defaultSchema;
    this.columns = parts.columns;
    this.settings = parts.settings;
    this.schemaMode = parts.schemaMode;
    this.properties = parts.properties;
  }

  private View with(Consumer<Parts> change) {
    Parts parts = new Parts(name, defaultCatalog, defaultSchema);
    parts.columns = columns;
    parts.settings = settings;
    parts.schemaMode = schemaMode;
    parts.properties = properties;
    change.accept(parts);
    return new View(sql, parts);
  }

  /** A view whose names are completed from its own catalog and schema. */
  public static View of(TableName name, String sql) {
    return new View(sql, new Parts(name, name.catalog(), name.schema()));
  }

  /** The same view under another name. The names in its text mean what they did. */
  public View withName(TableName newName) {
    return with(parts -> parts.name = newName);
  }

  /** Sets the catalog and schema that complete the names in the view's text. */
  public View withDefaults(String catalog, String schema) {
    return with(
        parts -> {
          parts.defaultCatalog = catalog;
          parts.defaultSchema = schema;
        });
  }

  /** Fixes the view's columns. Without this it has whatever its query gives at each use. */
  public View withColumns(Array<ViewColumn> declared) {
    return with(parts -> parts.columns = Option.some(declared));
  }

  /**
   * Fixes the settings that the view's text is analyzed under. Without this it has its reader's.
   */
  public View withSettings(Settings own) {
    return with(parts -> parts.settings = Option.some(own));
  }

  /** The default is {@link SchemaMode#COMPENSATION}. */
  public View withSchemaMode(SchemaMode mode) {
    return with(parts -> parts.schemaMode = mode);
  }

  /** Replaces all properties, among which {@code comment} is the view's comment. */
  public View withProperties(Map<String, String> all) {
    return with(parts -> parts.properties = Collections.unmodifiableMap(new LinkedHashMap<>(all)));
  }

  public SchemaMode schemaMode() {
    return schemaMode;
  }

  public Map<String, String> properties() {
    return properties;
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
