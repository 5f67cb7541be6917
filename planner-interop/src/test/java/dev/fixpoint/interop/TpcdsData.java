package dev.fixpoint.interop;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** The tables of TPC-DS in DuckDB, from its generator. */
public final class TpcdsData {
  private static final double SCALE = 0.01;

  private TpcdsData() {}

  public static void load(Connection duckDb, String schema) throws IOException, SQLException {
    TestDatabase.execute(duckDb, schema);
    Session session = Session.getDefaultSession().withScale(SCALE);
    for (Table table : Table.getBaseTables()) {
      if (schema.contains("CREATE TABLE " + table.getName() + " ")) {

        Path file = Files.createTempFile(table.getName(), ".csv");
        try {
          write(Results.constructResults(table, session.withTable(table)), file);
          TestDatabase.execute(
              duckDb,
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
    TestDatabase.execute(duckDb, "DELETE FROM web_sales WHERE ws_ext_sales_price = 0");
    TestDatabase.execute(duckDb, "UPDATE web_page SET wp_char_count = 5100");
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
