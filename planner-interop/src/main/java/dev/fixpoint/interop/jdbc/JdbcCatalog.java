package dev.fixpoint.interop.jdbc;

import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.statistics.gather.StatisticsGatherer;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import io.vavr.collection.HashMap;
import io.vavr.collection.Map;
import io.vavr.control.Option;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * The tables and views of a database, read from its metadata each time that a query names them. It
 * is immutable, and safe to share between threads. {@link CachingCatalog} saves the round trips.
 *
 * <pre>
 * Planner planner = Planner.builder().catalog(JdbcCatalog.of(dataSource)).build();
 * </pre>
 *
 * <p>A name without a schema is looked for where the database would look. Plans hold each table
 * under the name that the database has for it, with that of a {@link #named} catalog first.
 * Whatever goes wrong in the driver is a {@link SqlException} of the class {@code FAILED_JDBC}.
 */
public final class JdbcCatalog implements Catalog {
  private interface Reading<T> {
    T from(Connection connection) throws SQLException;
  }

  private interface Lender {
    <T> T lendTo(Reading<T> reading) throws SQLException;
  }

  private final String name;
  private final Lender lender;
  private final Map<String, DataType> chosenTypes;

  private JdbcCatalog(String name, Lender lender, Map<String, DataType> chosenTypes) {
    this.name = name;
    this.lender = lender;
    this.chosenTypes = chosenTypes;
  }

  /** Takes a connection for each lookup, and closes it afterwards. */
  public static JdbcCatalog of(DataSource source) {
    return over(
        new Lender() {
          @Override
          public <T> T lendTo(Reading<T> reading) throws SQLException {
            try (Connection connection = source.getConnection()) {
              return reading.from(connection);
            }
          }
        });
  }

  /** Uses one connection, for one lookup at a time. Closing it is left to the caller. */
  public static JdbcCatalog of(Connection connection) {
    return over(
        new Lender() {
          @Override
          public synchronized <T> T lendTo(Reading<T> reading) throws SQLException {
            return reading.from(connection);
          }
        });
  }

  private static JdbcCatalog over(Lender lender) {
    return new JdbcCatalog(TableName.DEFAULT_CATALOG, lender, HashMap.empty());
  }

  /** This catalog under another name than {@code spark_catalog}, where unqualified names go. */
  public JdbcCatalog named(String newName) {
    if (newName.isEmpty()) {
      throw new IllegalArgumentException("a catalog needs a name");
    }
    return new JdbcCatalog(newName, lender, chosenTypes);
  }

  /**
   * Gives a type to the columns that would otherwise have none, such as PostgreSQL's {@code
   * numeric} without a precision. The caller promises that their values fit it.
   *
   * @param storedType the type's name as the refusal spells it, in any letter case
   */
  public JdbcCatalog withType(String storedType, DataType type) {
    return new JdbcCatalog(name, lender, chosenTypes.put(NameIndex.fold(storedType), type));
  }

  @Override
  public String name() {
    return name;
  }

  /** Without a name of its own, the catalog also answers to the database's. */
  @Override
  public Option<String> alias() {
    return isNamed()
        ? Option.none()
        : read("ask for the catalog's name", connection -> Option.of(connection.getCatalog()));
  }

  private boolean isNamed() {
    return !name.equals(TableName.DEFAULT_CATALOG);
  }

  /**
   * Where letter case is ignored, the name with the very same spelling wins. If there is none, and
   * several that differ from it only in case, the name is ambiguous.
   */
  @Override
  public Option<CatalogEntry> lookup(String schema, String table, boolean caseSensitive) {
    return read(
        "look for `" + table + "`",
        connection -> {
          Metadata metadata = new Metadata(connection);
          Option<ListedTable> found = metadata.find(schema, table, caseSensitive);
          return found.isEmpty()
              ? Option.none()
              : Option.narrow(describe(found.get(), new TableReader(metadata, chosenTypes)));
        });
  }

  private Option<Table> describe(ListedTable listed, TableReader reader) throws SQLException {
    Option<Table> table = reader.read(listed, Option.when(isNamed(), name));
    if (table.isEmpty()) {
      return table;
    }
    StoredRows rows = new StoredRows(this, table.get(), reader.selectAll(listed, table.get()));
    return Option.some(withOwnStatistics(table.get().withRows(rows)));
  }

  /**
   * A whole table, for the interpreter. A failure does not quote the driver, whose message may hold
   * a value.
   */
  private record StoredRows(JdbcCatalog catalog, Table table, String sql)
      implements Iterable<List<@Nullable Object>> {
    @Override
    public java.util.Iterator<List<@Nullable Object>> iterator() {
      Array<DataType> types =
          table
              .columns()
              .map(column -> DriverValues.canRead(column.type()) ? column.type() : DataTypes.NULL);
      try {
        return catalog
            .lender
            .lendTo(connection -> rowsOf(connection, sql, types, Deadline.NONE))
            .iterator();
      } catch (SQLException failure) {
        throw RowsInDatabase.unreadable(table, failure);
      }
    }
  }

  /** Whether a table was found through this catalog, under whatever name or choice of types. */
  public boolean holds(Table table) {
    return table.rows() instanceof StoredRows rows && rows.catalog().lender == lender;
  }

  /** What the driver calls the kind of database, such as {@code PostgreSQL}. */
  public String productName() {
    return read(
        "ask for the product's name",
        connection -> connection.getMetaData().getDatabaseProductName());
  }

  /**
   * Whether {@link #query} can give values of a type. It gives no interval, and none of an engine's
   * own types.
   */
  public static boolean canRead(DataType type) {
    return DriverValues.canRead(type);
  }

  /**
   * Runs a query in the database's own dialect, and gives all its rows as the interpreter holds
   * them.
   *
   * @param types one for each column
   * @throws SqlException {@code CANCELLED} after the deadline or an interrupt, which cancel the
   *     query
   */
  public List<List<@Nullable Object>> query(String sql, Array<DataType> types, Deadline deadline) {
    try {
      return lender.lendTo(connection -> rowsOf(connection, sql, types, deadline));
    } catch (SQLException failure) {
      throw failed("run a query", failure);
    }
  }

  private static List<List<@Nullable Object>> rowsOf(
      Connection lent, String sql, Array<DataType> types, Deadline deadline) throws SQLException {
    return endingOwnTransaction(
        lent,
        connection -> {
          Product product = Product.named(connection.getMetaData().getDatabaseProductName());
          Option<String> restoring = product.switchToUtc(connection);
          try {
            return RunningQuery.rowsOf(connection, sql, types, deadline);
          } finally {
            if (restoring.isDefined()) {
              Product.execute(connection, restoring.get());
            }
          }
        });
  }

  private static SqlException failed(String task, SQLException failure) {
    return new SqlException(
        "FAILED_JDBC", "cannot " + task + " in the database: " + failure.getMessage(), failure);
  }

  /**
   * Statistics only make plans faster, so a query is planned without them if they cannot be read.
   */
  private Table withOwnStatistics(Table table) {
    return table.withStatistics(
        () -> {
          try {
            return read("read statistics", connection -> OwnStatistics.read(connection, table));
          } catch (SqlException e) {
            return Option.none();
          }
        });
  }

  /**
   * Scans some of this catalog's tables, and gives them statistics that are far more detailed than
   * the database's own. Tables that are joined should be scanned in one call.
   *
   * @param progress is told of each table before it is read
   */
  public Array<Table> gatherStatistics(Array<Table> tables, Consumer<Table> progress) {
    return read(
        "gather statistics",
        connection -> {
          List<RowsInDatabase> data = new ArrayList<>();
          for (Table table : tables) {
            data.add(new RowsInDatabase(connection, table));
          }
          return StatisticsGatherer.gather(Array.ofAll(data), progress);
        });
  }

  @Override
  public boolean distinguishesCase() {
    return true;
  }

  @Override
  public Array<String> entryNames(String schema) {
    return read("list the tables", connection -> new Metadata(connection).tableNames(schema));
  }

  @Override
  public Array<String> schemaNames() {
    return read("list the schemas", connection -> new Metadata(connection).schemaNames());
  }

  private <T> T read(String task, Reading<T> reading) {
    try {
      return lender.lendTo(connection -> endingOwnTransaction(connection, reading));
    } catch (SQLException failure) {
      throw failed(task, failure);
    }
  }

  /**
   * Without auto-commit, the first question begins a transaction unless the caller has one open.
   */
  private static <T> T endingOwnTransaction(Connection connection, Reading<T> reading)
      throws SQLException {
    Product product = Product.named(connection.getMetaData().getDatabaseProductName());
    boolean beginsOne = !connection.getAutoCommit() && product.isIdle(connection);
    try {
      return reading.from(connection);
    } finally {
      if (beginsOne && !connection.isClosed()) {
        connection.rollback();
      }
    }
  }
}
