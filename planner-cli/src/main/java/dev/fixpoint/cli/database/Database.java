package dev.fixpoint.cli.database;

import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.cli.io.UsageException;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.interop.federation.RemoteSource;
import dev.fixpoint.interop.jdbc.JdbcCatalog;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.BiConsumer;
import java.util.logging.LogManager;

/** The one connection through which a call reads a database. */
public final class Database implements AutoCloseable {
  private static final String PASSWORD_VARIABLE = "FIXPOINT_JDBC_PASSWORD";
  private static final String USER_VARIABLE = "FIXPOINT_JDBC_USER";

  private final Connection connection;
  private final List<Catalog> catalogs;
  private final JdbcCatalog catalog;
  private final Secrets secrets;

  private Database(Connection connection, Option<String> name, Secrets secrets)
      throws SQLException {
    this.catalog =
        name.map(JdbcCatalog.of(connection)::named).getOrElse(JdbcCatalog.of(connection));
    Catalog unqualified = new DiscreetCatalog(catalog, secrets);
    String ownName = connection.getCatalog();
    this.connection = connection;
    this.secrets = secrets;
    this.catalogs =
        name.isDefined() || ownName == null || ownName.isEmpty()
            ? List.of(unqualified)
            : List.of(unqualified, new DiscreetCatalog(catalog.named(ownName), secrets));
  }

  /**
   * Connects with the first driver that takes the URL, of the built-in ones and those in the jars.
   */
  public static Database connect(String url, List<Path> driverJars) {
    return connect(Option.none(), url, loaderOf(driverJars));
  }

  static Database connect(Option<String> name, String url, ClassLoader drivers) {
    // Drivers log to standard error, and PostgreSQL's logs a URL that it cannot parse.
    LogManager.getLogManager().reset();
    Properties login = loginFromEnvironment(name);
    Secrets secrets = Secrets.in(List.of(url)).and(login.getProperty("password", ""));

    try {
      for (Driver driver : ServiceLoader.load(Driver.class, drivers)) {
        if (driver.acceptsURL(url)) {
          return new Database(driver.connect(url, login), name, secrets);
        }
      }
    } catch (SQLException | RuntimeException | LinkageError | ServiceConfigurationError failure) {
      Object reason = failure instanceof SQLException ? failure.getMessage() : failure;
      throw new UsageException(
          secrets.hideIn(
              "cannot connect to the database"
                  + name.map(known -> " " + known).getOrElse("")
                  + ": "
                  + reason));
    }
    throw new UsageException(
        "no driver takes the URL of --jdbc; PostgreSQL's is jdbc:postgresql://HOST:PORT/DATABASE,"
            + " and --jdbc-driver JAR adds another driver");
  }

  private static Properties loginFromEnvironment(Option<String> name) {
    Properties login = new Properties();
    variable(USER_VARIABLE, name).forEach(user -> login.setProperty("user", user));
    variable(PASSWORD_VARIABLE, name).forEach(password -> login.setProperty("password", password));
    return login;
  }

  /**
   * A named database has its own variable, such as FIXPOINT_JDBC_USER_SHOP, before the common one.
   */
  private static Option<String> variable(String common, Option<String> name) {
    return name.flatMap(
            known -> Option.of(System.getenv(common + "_" + known.toUpperCase(Locale.ROOT))))
        .orElse(() -> Option.of(System.getenv(common)));
  }

  /** None for a product without a dialect, whose tables the interpreter reads whole. */
  Option<RemoteSource> asSource() {
    try {
      return RemoteSource.of(catalog).map(source -> new DiscreetSource(source, secrets));
    } catch (SqlException fault) {
      throw new UsageException(secrets.hideIn(fault.diagnostic().message()));
    }
  }

  static ClassLoader loaderOf(List<Path> jars) {
    URL[] locations = jars.stream().map(Database::locationOf).toArray(URL[]::new);
    return new URLClassLoader(locations, Database.class.getClassLoader());
  }

  private static URL locationOf(Path jar) {
    if (!Files.isReadable(jar)) {
      throw new UsageException("cannot read the driver " + jar);
    }
    try {
      return jar.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new IllegalStateException("every file has a URL", e);
    }
  }

  /**
   * Scans the tables that are named as TABLE or SCHEMA.TABLE; without names, the current schema's.
   */
  public Array<Table> gatherStatistics(List<String> names, BiConsumer<Table, Integer> progress) {
    Catalog discreet = new DiscreetCatalog(catalog, secrets);
    try {
      Array<Table> tables =
          names.isEmpty()
              ? discreet
                  .entryNames(TableName.DEFAULT_SCHEMA)
                  .map(name -> find(discreet, name))
                  .filter(Database::isStored)
              : Array.ofAll(names).map(name -> find(discreet, name));
      Array<Table> distinct = tables.distinctBy(Table::name);
      return catalog.gatherStatistics(distinct, table -> progress.accept(table, distinct.size()));
    } catch (SqlException fault) {
      throw new UsageException(secrets.hideIn(fault.diagnostic().message()));
    }
  }

  private static Table find(Catalog catalog, String name) {
    int dot = name.indexOf('.');
    Option<CatalogEntry> found =
        catalog
            .lookup(TableName.DEFAULT_SCHEMA, name, false)
            .orElse(
                () ->
                    dot < 0
                        ? Option.none()
                        : catalog.lookup(name.substring(0, dot), name.substring(dot + 1), false));
    return (Table)
        found.getOrElseThrow(() -> new UsageException("the database has no table " + name));
  }

  private static boolean isStored(Table table) {
    return !"VIEW".equals(table.properties().get("kind"));
  }

  /** The database as the default catalog, and under its own name. */
  public List<Catalog> catalogs() {
    return catalogs;
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException failure) {
      throw new UsageException(
          secrets.hideIn("cannot close the database: " + failure.getMessage()));
    }
  }
}
