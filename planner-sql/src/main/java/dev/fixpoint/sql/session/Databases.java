package dev.fixpoint.sql.session;

import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.name.Misspellings;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.sql.command.NamespaceCommand;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A session's databases and catalogs, and which of them it is in. */
final class Databases {
  private static final String CATALOG_KEY = "spark.sql.catalog.";
  private static final String DEFAULT_CATALOG_KEY = "spark.sql.defaultCatalog";

  /** A database's full name. The schema of a nested one has dots. */
  record Database(String catalog, String schema) {
    private String key() {
      return NameIndex.fold(catalog + '\0' + schema);
    }
  }

  private final SessionDirectory directory;
  private final Map<String, Map<String, String>> properties = new HashMap<>();
  private Database current = new Database(TableName.DEFAULT_CATALOG, TableName.DEFAULT_SCHEMA);
  private boolean hasChosenCatalog;

  Databases(SessionDirectory directory) {
    this.directory = directory;
  }

  String currentCatalog() {
    return current.catalog();
  }

  String currentSchema() {
    return current.schema();
  }

  Database current() {
    return current;
  }

  /**
   * {@code spark.sql.catalog.NAME} declares a catalog, and {@code spark.sql.defaultCatalog} enters
   * one.
   */
  void noteSetting(String key, String value) {
    if (key.startsWith(CATALOG_KEY)
        && key.length() > CATALOG_KEY.length()
        && key.indexOf('.', CATALOG_KEY.length()) < 0) {
      directory.declare(key.substring(CATALOG_KEY.length()));
    } else if (key.equals(DEFAULT_CATALOG_KEY) && !hasChosenCatalog && !value.isEmpty()) {
      directory.declare(value);
      enter(catalogNamed(value).get());
    }
  }

  /** Carries out a command; the last argument forgets a table or a view that CASCADE drops. */
  void execute(NamespaceCommand command, boolean caseSensitive, Consumer<TableName> forget) {
    if (command instanceof NamespaceCommand.Create create) {
      create(create, caseSensitive);
    } else if (command instanceof NamespaceCommand.Drop drop) {
      drop(drop, forget);
    } else if (command instanceof NamespaceCommand.Alter alter) {
      Database database = require(alter.name());
      homeOf(database, alter.name());
      properties.put(database.key(), alter.properties().applyTo(propertiesOf(database)));
    } else if (command instanceof NamespaceCommand.Use use) {
      use(use);
    } else if (command instanceof NamespaceCommand.UseCatalog use) {
      enter(requireCatalog(use.name()));
      hasChosenCatalog = true;
    } else if (command instanceof NamespaceCommand.CreateCatalog create) {
      if (catalogNamed(create.name().last()).isDefined() && !create.ifNotExists()) {
        throw new SqlException(
            "CATALOG_ALREADY_EXISTS",
            "there is a catalog `" + create.name() + "` already",
            create.name().span());
      }
      directory.declare(create.name().last());
    } else {
      dropCatalog((NamespaceCommand.DropCatalog) command, forget);
    }
  }

  Map<String, String> propertiesOf(Database database) {
    return properties.getOrDefault(database.key(), Map.of());
  }

  private void create(NamespaceCommand.Create create, boolean caseSensitive) {
    Name name = create.name();
    Database database = complete(name);
    MemoryCatalog home = homeOf(database, name);
    String schema = caseSensitive ? database.schema() : NameIndex.fold(database.schema());
    if (schema.equalsIgnoreCase(SessionCatalog.GLOBAL_TEMPORARY_SCHEMA) || schema.isEmpty()) {
      throw new SqlException(
          "RESERVED_DATABASE_NAME", "`" + schema + "` is where temporary views are", name.span());
    }
    if (!directory.hasSchema(database.catalog(), schema)) {
      home.createSchema(schema);
      properties.put(database.key(), create.properties());
    } else if (!create.ifNotExists() && directory.assumptions().isEmpty()) {
      throw new SqlException(
          "SCHEMA_ALREADY_EXISTS", "there is a database `" + name + "` already", name.span());
    }
  }

  private void drop(NamespaceCommand.Drop drop, Consumer<TableName> forget) {
    Name name = drop.name();
    Database database = complete(name);
    if (drop.ifExists() && !directory.hasSchema(database.catalog(), database.schema())) {
      return;
    }
    require(name);
    MemoryCatalog home = homeOf(database, name);
    if (home == directory.stored()
        && database.schema().equalsIgnoreCase(TableName.DEFAULT_SCHEMA)) {
      throw SqlException.unsupported("dropping the default database").orAt(name.span());
    }
    if (directory.isShared(database.catalog(), database.schema())) {
      throw SessionCatalog.notOwn(name);
    }
    String nested = NameIndex.fold(database.schema()) + ".";
    dropSchemas(
        home,
        home.schemaNames().filter(each -> NameIndex.fold(each + ".").startsWith(nested)),
        drop.cascade(),
        name,
        forget);
  }

  private void dropCatalog(NamespaceCommand.DropCatalog drop, Consumer<TableName> forget) {
    Name name = drop.name();
    if (drop.ifExists() && catalogNamed(name.last()).isEmpty()) {
      return;
    }
    if (!directory.isDeclared(requireCatalog(name))) {
      throw SessionCatalog.notOwn(name);
    }
    MemoryCatalog catalog = directory.own(name.last()).get();
    dropSchemas(catalog, catalog.schemaNames(), drop.cascade(), name, forget);
    directory.drop(catalog);
  }

  private void dropSchemas(
      MemoryCatalog catalog,
      Array<String> schemas,
      boolean cascade,
      Name name,
      Consumer<TableName> forget) {
    Array<TableName> entries =
        schemas.flatMap(
            schema ->
                catalog
                    .entryNames(schema)
                    .map(entry -> new TableName(catalog.name(), schema, entry)));
    if (!cascade && !entries.isEmpty()) {
      throw new SqlException(
          "SCHEMA_NOT_EMPTY",
          "`" + name + "` holds tables or views; CASCADE drops them too",
          name.span());
    }
    entries.forEach(forget);
    for (String schema : schemas) {
      catalog.dropSchema(schema);
      properties.remove(new Database(catalog.name(), schema).key());
    }
  }

  /** Goes to a schema, or to the default schema of another catalog. */
  private void use(NamespaceCommand.Use use) {
    Name name = use.name();
    Option<String> catalog =
        name.parts().size() == 1 && use.mayBeCatalog() ? catalogNamed(name.last()) : Option.none();
    if (catalog.isDefined()) {
      enter(catalog.get());
    } else {
      current = require(name);
    }
    hasChosenCatalog |= catalog.isDefined() || name.parts().size() > 1;
  }

  private void enter(String catalog) {
    if (!catalog.equals(current.catalog())) {
      current = new Database(catalog, TableName.DEFAULT_SCHEMA);
    }
  }

  /** The database of a name, which must exist. */
  Database require(Name name) {
    Database database = complete(name);
    requireSchema(database.catalog(), database.schema(), name);
    return database;
  }

  /** A declared catalog stands for one outside, whose databases a script need not create. */
  void requireSchema(String catalog, String schema, Name name) {
    if (directory.assumptions().isEmpty()
        && !directory.hasSchema(catalog, schema)
        && !directory.isDeclared(catalog)
        && directory.listsSchemasOf(catalog)) {
      throw new SqlException(
          new Diagnostic("SCHEMA_NOT_FOUND", "there is no database `" + schema + "`", name.span())
              .withSuggestions(Misspellings.closest(schema, directory.schemasOf(catalog))));
    }
  }

  /** Where tables are assumed, so is the catalog in {@code catalog.schema}. */
  void assumeCatalogOf(Array<String> namespace) {
    if (directory.assumptions().isDefined()
        && namespace.size() > 1
        && current.catalog().equals(TableName.DEFAULT_CATALOG)) {
      directory.declare(namespace.head());
    }
  }

  private Database complete(Name name) {
    Array<String> parts = name.parts();
    assumeCatalogOf(parts);
    Option<String> catalog = parts.size() > 1 ? catalogNamed(parts.head()) : Option.none();
    Array<String> namespace = catalog.isDefined() ? parts.tail() : parts;
    Database database =
        new Database(catalog.getOrElse(current.catalog()), String.join(".", namespace));
    if (namespace.size() > 1 && database.catalog().equals(TableName.DEFAULT_CATALOG)) {
      throw new SqlException(
          "REQUIRES_SINGLE_PART_NAMESPACE",
          "`" + String.join(".", parts.init()) + "` is not a catalog",
          name.span());
    }
    return database;
  }

  /** The catalog's own spelling of its name. */
  Option<String> catalogNamed(String name) {
    return name.isEmpty()
        ? Option.none()
        : directory.named(name, false).headOption().map(Catalog::name);
  }

  private String requireCatalog(Name name) {
    if (directory.assumptions().isDefined()) {
      directory.declare(name.toString());
    }
    return catalogNamed(name.toString())
        .getOrElseThrow(
            () ->
                new SqlException(
                    "CATALOG_NOT_FOUND",
                    "there is no catalog `"
                        + name
                        + "`; SET "
                        + CATALOG_KEY
                        + name
                        + " declares one",
                    name.span()));
  }

  private MemoryCatalog homeOf(Database database, Name name) {
    return directory.own(database.catalog()).getOrElseThrow(() -> SessionCatalog.notOwn(name));
  }
}
