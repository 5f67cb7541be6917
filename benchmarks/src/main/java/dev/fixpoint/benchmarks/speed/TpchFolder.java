package dev.fixpoint.benchmarks.speed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;

/**
 * Writes TPC-H as a workload's folder, from the tables and queries in {@code io.trino.tpch}'s jar.
 */
final class TpchFolder {
  private static final int QUERIES = 22;

  private TpchFolder() {}

  static Path writeInto(Path parent) throws IOException {
    Path folder = parent.resolve("tpch");
    Path queries = Files.createDirectories(folder.resolve("queries"));
    Files.write(
        folder.resolve("schema.sql"),
        TpchTable.getTables().stream().map(TpchFolder::definitionOf).toList());
    for (int number = 1; number <= QUERIES; number++) {
      String name = "q" + number + ".sql";
      try (InputStream in =
          requireNonNull(TpchTable.class.getResourceAsStream("queries/" + name), name)) {
        Files.writeString(
            queries.resolve(name), asOneStatement(new String(in.readAllBytes(), UTF_8)));
      }
    }
    return folder;
  }

  /** Query 15 creates a view first, which becomes a CTE. */
  private static String asOneStatement(String script) {
    return script.replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)");
  }

  private static String definitionOf(TpchTable<?> table) {
    return table.getColumns().stream()
        .map(column -> column.getColumnName() + " " + typeOf(column))
        .collect(Collectors.joining(", ", "CREATE TABLE " + table.getTableName() + " (", ");"));
  }

  private static String typeOf(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case INTEGER -> "INT";
      case DOUBLE -> "DECIMAL(15,2)";
      case DATE -> "DATE";
      case VARCHAR -> "STRING";
    };
  }
}
