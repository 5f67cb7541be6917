package dev.fixpoint.interop;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;

/** The tables of TPC-H at scale 0.01, from its generator, with their primary keys. */
public final class TpchData {
  private static final double SCALE = 0.01;
  private static final Map<String, String> LINES = new ConcurrentHashMap<>();

  private TpchData() {}

  /** Connects to a new database that holds the eight tables. */
  public static Connection open(TestDatabase database) throws SQLException, IOException {
    Connection connection = database.open();
    for (TpchTable<?> table : TpchTable.getTables()) {
      String name = table.getTableName();
      TestDatabase.execute(connection, definitionOf(table));
      database.copy(connection, name, LINES.computeIfAbsent(name, unused -> generate(table)));
    }
    return connection;
  }

  private static String definitionOf(TpchTable<?> table) {
    StringJoiner parts = new StringJoiner(", ", "CREATE TABLE " + table.getTableName() + " (", ")");
    for (TpchColumn<?> column : table.getColumns()) {
      parts.add(column.getColumnName() + " " + typeOf(column) + " NOT NULL");
    }
    return parts.add("PRIMARY KEY (" + keyOf(table) + ")").toString();
  }

  private static String typeOf(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case INTEGER -> "INTEGER";
      case DATE -> "DATE";
      case DOUBLE -> "DECIMAL(12, 2)";
      case VARCHAR -> "TEXT";
    };
  }

  private static String keyOf(TpchTable<?> table) {
    return switch (table.getTableName()) {
      case "lineitem" -> "l_orderkey, l_linenumber";
      case "partsupp" -> "ps_partkey, ps_suppkey";
      default -> table.getColumns().get(0).getColumnName();
    };
  }

  private static String generate(TpchTable<?> table) {
    StringBuilder lines = new StringBuilder();
    for (TpchEntity row : table.createGenerator(SCALE, 1, 1)) {
      String endingInBar = row.toLine();
      lines.append(endingInBar, 0, endingInBar.length() - 1).append('\n');
    }
    return lines.toString();
  }
}
