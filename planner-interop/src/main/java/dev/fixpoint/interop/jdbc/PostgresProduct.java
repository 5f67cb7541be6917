package dev.fixpoint.interop.jdbc;

import static dev.fixpoint.interop.jdbc.MappedType.lacking;
import static dev.fixpoint.interop.jdbc.MappedType.same;
import static dev.fixpoint.interop.jdbc.MappedType.wider;

import dev.fixpoint.type.CharType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TimeType;
import io.vavr.collection.Array;
import io.vavr.collection.Map;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * PostgreSQL, from version 12 on. Its driver reports an enum as VARCHAR, money as DOUBLE and a
 * timestamp with a zone as one without, so types go by the server's own names.
 */
final class PostgresProduct implements Product {
  /**
   * A child by inheritance has its own keys, and can drop NOT NULL; a foreign one checks nothing.
   */
  private static final String HAS_UNCHECKED_ROWS =
      """
      (c.relkind = 'r' AND EXISTS (SELECT FROM pg_catalog.pg_inherits WHERE inhparent = c.oid)
       OR EXISTS (SELECT FROM pg_catalog.pg_partition_tree(c.oid) tree
                  JOIN pg_catalog.pg_class part ON part.oid = tree.relid WHERE part.relkind = 'f'))
      """;

  /** Some C libraries have had a C.UTF-8 that misplaces the characters beyond U+FFFF. */
  private static final String SORTS_BY_CODE_POINT =
      """
      (SELECT CASE WHEN pg_catalog.pg_encoding_to_char(d.encoding) = 'UTF8' THEN
          pg_catalog.chr(CAST(d.encoding AS int) + 65536) > pg_catalog.chr(CAST(d.encoding AS int) + 65000)
          AND CASE coalesce(pg_catalog.to_jsonb(d) ->> 'datlocprovider', 'c')
            WHEN 'c' THEN d.datcollate ~* '^(C|POSIX|C[.]utf-?8)$' WHEN 'b' THEN TRUE END END
        FROM pg_catalog.pg_database d WHERE d.datname = pg_catalog.current_database())
      AND NOT EXISTS (SELECT FROM pg_catalog.pg_collation o
        WHERE o.oid = a.attcollation AND o.collname NOT IN ('default', 'C', 'POSIX', 'ucs_basic'))
      """;

  private static final String LEADS_AN_INDEX =
      """
      EXISTS (SELECT FROM pg_catalog.pg_index i
        JOIN pg_catalog.pg_class x ON x.oid = i.indexrelid
        JOIN pg_catalog.pg_am m ON m.oid = x.relam AND m.amname IN ('btree', 'hash')
        WHERE i.indrelid = c.oid AND i.indkey[0] = a.attnum AND i.indisvalid AND i.indpred IS NULL)
      """;

  /** It starts with the schemas of temporary tables and of the system, unless it names those. */
  private static final String SEARCH_PATH =
      "SELECT pg_catalog.current_database(), pg_catalog.unnest(pg_catalog.current_schemas(true))";

  private static final String ACTIVE_TRANSACTION = "25001";

  /** A domain stands for its base type, but its NOT NULL does not bind what a query inserts. */
  private static final String COLUMNS =
      """
      SELECT a.attname,
        CASE WHEN t.typtype = 'd' THEN pg_catalog.format_type(t.typbasetype, t.typtypmod)
             ELSE pg_catalog.format_type(a.atttypid, a.atttypmod) END
          || pg_catalog.repeat('[]', greatest(a.attndims, t.typndims) - 1)
          || coalesce(' COLLATE ' || l.collname, ''),
        a.attnotnull
          AND NOT EXISTS (SELECT FROM pg_catalog.pg_constraint k WHERE k.conrelid = c.oid
                          AND k.contype = 'n' AND a.attnum = ANY (k.conkey) AND NOT k.convalidated)
          AND NOT
      """
          + HAS_UNCHECKED_ROWS
          + ", "
          + SORTS_BY_CODE_POINT
          + ", "
          + LEADS_AN_INDEX
          + """
          FROM pg_catalog.pg_class c
          JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
          JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0
          JOIN pg_catalog.pg_type t ON t.oid = a.atttypid
          LEFT JOIN pg_catalog.pg_collation l ON l.oid = a.attcollation AND NOT l.collisdeterministic
          WHERE n.nspname = ? AND c.relname = ?
          """;

  /** A deferrable key has duplicates until its transaction ends. */
  private static final String KEY_HOLDS =
      "SELECT i.indimmediate AND i.indisvalid AND NOT "
          + HAS_UNCHECKED_ROWS
          + """
          FROM pg_catalog.pg_class c
          JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
          JOIN pg_catalog.pg_index i ON i.indrelid = c.oid AND i.indisprimary
          WHERE n.nspname = ? AND c.relname = ?
          """;

  private static final Pattern MODIFIERS = Pattern.compile("\\((\\d+)(?:,(-?\\d+))?\\)");

  private record Details(
      String column, String typeName, boolean notNull, Set<StoredType.Guarantee> guarantees) {
    static Details of(ResultSet row) throws SQLException {
      Set<StoredType.Guarantee> guarantees = EnumSet.noneOf(StoredType.Guarantee.class);
      if (row.getBoolean(4)) {
        guarantees.add(StoredType.Guarantee.BINARY_COLLATION);
      }
      if (row.getBoolean(5)) {
        guarantees.add(StoredType.Guarantee.INDEXED);
      }
      return new Details(row.getString(1), row.getString(2), row.getBoolean(3), guarantees);
    }
  }

  @Override
  public Array<Place> searchPath(Metadata metadata) throws SQLException {
    return metadata.ask(SEARCH_PATH, row -> new Place(row.getString(1), row.getString(2)));
  }

  /** The driver refuses this call within a transaction, without a word to the server. */
  @Override
  public boolean isIdle(Connection connection) throws SQLException {
    try {
      connection.setReadOnly(connection.isReadOnly());
      return true;
    } catch (SQLException refusal) {
      if (ACTIVE_TRANSACTION.equals(refusal.getSQLState())) {
        return false;
      }
      throw refusal;
    }
  }

  @Override
  public Array<ListedColumn> columns(Metadata metadata, ListedTable table) throws SQLException {
    Array<ListedColumn> listed = metadata.columns(table);
    Map<String, Details> details =
        metadata
            .ask(COLUMNS, Details::of, table.schema(), table.name())
            .toMap(Details::column, Function.identity());
    return listed.flatMap(
        column ->
            details
                .get(column.name())
                .map(
                    found ->
                        column
                            .withTypeName(found.typeName())
                            .withNotNull(found.notNull())
                            .withGuarantees(found.guarantees())));
  }

  @Override
  public MappedType typeOf(ListedColumn column) {
    String name = column.typeName();
    if (!name.endsWith("[]")) {
      return scalar(name);
    }
    // An array of arrays is one block, without elements that are arrays.
    MappedType element = scalar(name.substring(0, name.length() - 2));
    return element.type() instanceof CharType text && !text.isVarying()
        ? lacking(name)
        : element.array();
  }

  private static MappedType scalar(String name) {
    Matcher modifiers = MODIFIERS.matcher(name);
    boolean isSized = modifiers.find();
    int size = isSized ? Integer.parseInt(modifiers.group(1)) : 0;
    int scale = isSized && modifiers.group(2) != null ? Integer.parseInt(modifiers.group(2)) : 0;
    return switch (modifiers.replaceFirst("")) {
      case "boolean" -> same(DataTypes.BOOLEAN);
      case "smallint" -> same(DataTypes.SMALLINT);
      case "integer" -> same(DataTypes.INT);
      case "bigint" -> same(DataTypes.BIGINT);
      case "real" -> same(DataTypes.FLOAT);
      case "double precision" -> same(DataTypes.DOUBLE);
      case "numeric" -> MappedType.decimal("numeric", size, scale);
      case "text" -> same(DataTypes.STRING);
      case "name" -> wider(DataTypes.STRING);
      case "character varying" -> same(isSized ? new CharType(size, true) : DataTypes.STRING);
      case "character" -> same(new CharType(size, false));
      case "bytea" -> same(DataTypes.BINARY);
      case "date" -> same(DataTypes.DATE);
      case "time without time zone" -> same(new TimeType(isSized ? size : 6));
      case "timestamp without time zone" -> same(DataTypes.TIMESTAMP_NTZ);
      case "timestamp with time zone" -> same(DataTypes.TIMESTAMP);
      default -> lacking(name);
    };
  }

  @Override
  public boolean enforces(Metadata metadata, ListedTable table, Array<String> key)
      throws SQLException {
    return metadata
        .ask(KEY_HOLDS, row -> row.getBoolean(1), table.schema(), table.name())
        .contains(true);
  }
}
