package dev.fixpoint.interop.sql;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** The tables of TPC-DS in DuckDB, from its generator. */
final class TpcdsData {
  private static final double SCALE = 0.01;

  private TpcdsData() {}

  static void load(JdbcEngine duckDb, String schema) throws IOException {
    duckDb.execute(schema);
    Session session = Session.getDefaultSession().withScale(SCALE);
    for (Table table : Table.getBaseTables()) {
      if (schema.contains("CREATE TABLE " + table.getName() + " ")) {

        Path file = Files.createTempFile(table.getName(), ".csv");
        try {
          write(Results.constructResults(table, session.withTable(table)), file);
          duckDb.execute(
              "COPY "
                  + table.getName()
                  + " FROM '"
                  + file
                  + "' (DELIMITER '|', HEADER false, QUOTE '', AUTO_DETECT false)");
        } finally {
          Files.delete(file);
        }
      }
    }
    // So few rows would leave two queries with a zero divisor, which is an error in Spark.
    duckDb.execute("DELETE FROM web_sales WHERE ws_ext_sales_price = 0");
    duckDb.execute("UPDATE web_page SET wp_char_count = 5100");
  }

  private static void write(Results rows, Path file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      for (List<List<String>> withChild : rows) {
        out.write(
            withChild.get(0).stream()
                .map(value -> Objects.toString(value, ""))
                .collect(Collectors.joining("|", "", "\n")));
      }
    }
  }
}
